package records

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// placeLife is how long a waiting claim keeps its place without being repeated.
const placeLife = 2 * time.Second

// Lapsed reports whether a server has been silent for so long that its leases may be taken over.
type Lapsed func(ctx context.Context, q database.Querier, holder string) (bool, error)

// lease is a row of record_leases.
type lease struct {
	key, holder                string
	claim, epoch, since, until int64
}

func (l lease) isBefore(other lease) bool {
	return cmp.Or(cmp.Compare(l.since, other.since), cmp.Compare(l.holder, other.holder), cmp.Compare(l.claim, other.claim)) < 0
}

// queue is what stands between a claim and its records.
type queue struct {
	// own is the claim's place, and granted counts the keys that it holds.
	own     lease
	granted int
	ahead   int
	lapsed  []lease
}

// Take grants a claim all its records, or none and a place in their queues. No claim holds one
// record while it waits for another, and the oldest goes first, so none deadlocks or starves.
// A repeat of a granted claim gets the same grant.
func Take(ctx context.Context, db *database.DB, claim service.RecordClaim, now time.Time, lapsed Lapsed) (grant service.RecordGrant, err error) {
	if claim.Waiting {
		// Most repeats have nothing to write.
		found, err := readQueue(ctx, db, claim, now, lapsed)
		if err != nil || found.ahead > 0 && found.granted == 0 && found.own.until > now.Add(placeLife/2).UnixMicro() {
			return service.RecordGrant{Ahead: found.ahead}, err
		}
	}
	err = db.Tx(ctx, func(tx *database.Tx) (err error) {
		grant, err = take(ctx, tx, claim, now, lapsed)
		return err
	})
	return grant, err
}

func lockKey(ctx context.Context, tx *database.Tx, key string) error {
	return tx.LockName(ctx, "record "+key)
}

func take(ctx context.Context, tx *database.Tx, claim service.RecordClaim, now time.Time, lapsed Lapsed) (grant service.RecordGrant, err error) {
	for _, key := range slices.Sorted(slices.Values(claim.Keys)) {
		if err := lockKey(ctx, tx, key); err != nil {
			return grant, err
		}
	}
	found, err := readQueue(ctx, tx, claim, now, lapsed)
	if err != nil {
		return grant, err
	}
	if found.granted < len(claim.Keys) {
		if err := found.enter(ctx, tx, claim.Keys, now); err != nil || found.ahead > 0 {
			return service.RecordGrant{Ahead: found.ahead}, err
		}
	}
	grant.Epoch, grant.Records = found.own.epoch, make([]service.Record, len(claim.Keys))
	for i, key := range claim.Keys {
		if grant.Records[i], err = Read(ctx, tx, key); err != nil {
			return grant, err
		}
	}
	return grant, nil
}

func readQueue(ctx context.Context, q database.Querier, claim service.RecordClaim, now time.Time, lapsed Lapsed) (queue, error) {
	found := queue{own: lease{holder: claim.Incarnation, claim: claim.Claim, since: now.UnixMicro()}}
	var others []lease
	for _, key := range claim.Keys {
		err := database.Each(ctx, q, func(row database.Row) error {
			l := lease{key: key}
			err := row.Scan(&l.holder, &l.claim, &l.epoch, &l.since, &l.until)
			if l.holder != claim.Incarnation || l.claim != claim.Claim {
				others = append(others, l)
			} else if found.own = l; l.epoch != 0 {
				found.granted++
			}
			return err
		}, `SELECT holder, claim, epoch, since, until FROM record_leases WHERE key = $1 AND (epoch <> 0 OR until > $2)`, key, now.UnixMicro())
		if err != nil {
			return found, err
		}
	}
	ahead := map[string]int{}
	for _, other := range others {
		if other.epoch != 0 && other.holder != claim.Incarnation {
			gone, err := lapsed(ctx, q, other.holder)
			if err != nil {
				return found, err
			}
			if gone {
				found.lapsed = append(found.lapsed, other)
				continue
			}
		}
		if other.epoch != 0 || other.isBefore(found.own) {
			ahead[other.key]++
			found.ahead = max(found.ahead, ahead[other.key])
		}
	}
	return found, nil
}

// enter writes the claim's rows: as a grant if none is ahead, or else as a place.
func (q *queue) enter(ctx context.Context, tx *database.Tx, keys []string, now time.Time) error {
	q.own.epoch = 0
	if q.ahead == 0 {
		// With an epoch of its own, a late repeat of a claim that was taken over cannot revive that claim's write.
		q.own.epoch = 1 + rand.Int64N(math.MaxInt64)
		for _, old := range q.lapsed {
			if _, err := tx.Exec(ctx, `DELETE FROM record_leases WHERE key = $1 AND epoch = $2`, old.key, old.epoch); err != nil {
				return err
			}
		}
	}
	for _, key := range keys {
		_, err := tx.Exec(ctx, `INSERT INTO record_leases (key, holder, claim, epoch, since, until) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (key, holder, claim) DO UPDATE SET epoch = $4, since = $5, until = $6`,
			key, q.own.holder, q.own.claim, q.own.epoch, q.own.since, now.Add(placeLife).UnixMicro())
		if err != nil {
			return err
		}
	}
	return nil
}

// Release ends a server's claims that it no longer has, whether they wait or were granted.
func Release(ctx context.Context, q database.Querier, claims service.LiveClaims) error {
	stored, err := database.All(ctx, q, database.Column[int64],
		`SELECT DISTINCT claim FROM record_leases WHERE holder = $1 AND claim <= $2`, claims.Incarnation, claims.Latest)
	live := slices.Sorted(slices.Values(claims.Live))
	for _, claim := range stored {
		if _, isLive := slices.BinarySearch(live, claim); !isLive && err == nil {
			_, err = q.Exec(ctx, `DELETE FROM record_leases WHERE holder = $1 AND claim = $2`, claims.Incarnation, claim)
		}
	}
	return err
}

// ReleaseAll ends every claim of a server that has ended.
func ReleaseAll(ctx context.Context, q database.Querier, holder string) error {
	_, err := q.Exec(ctx, `DELETE FROM record_leases WHERE holder = $1`, holder)
	return err
}

// Sweep ends the claims that landed after their server was forgotten.
func Sweep(ctx context.Context, q database.Querier) error {
	_, err := q.Exec(ctx, `DELETE FROM record_leases WHERE NOT EXISTS (SELECT 1 FROM servers WHERE incarnation = holder)`)
	return err
}
