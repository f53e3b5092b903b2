package saves

import (
	"context"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/records"
)

const setFree = `holder = NULL, claim = NULL, room_id = NULL, evict_code = NULL, evict_message = NULL`

// Lease is the state of one account's lease.
type Lease struct {
	service.Lease
	// Holder is a server's incarnation, or empty while the lease is free.
	Holder string
	// LatestClaim is that of the newest login, which may still be waiting.
	LatestClaim string
	// LatestClient names the running game that made that login.
	LatestClient string
	// Evicted, if set, is why the holder was asked to let go.
	Evicted *fault.Error
}

// Lock returns an account's lease, and keeps it as it is until tx ends.
func Lock(ctx context.Context, tx *database.Tx, account int64) (Lease, error) {
	lease := Lease{Lease: service.Lease{Account: account}}
	var why fault.Error
	err := tx.QueryRow(ctx, `
		INSERT INTO leases (account_id) VALUES ($1) ON CONFLICT (account_id) DO UPDATE SET epoch = leases.epoch
		RETURNING epoch, coalesce(holder, ''), coalesce(claim, ''), latest_claim, latest_client,
			coalesce(evict_code, ''), coalesce(evict_message, '')`,
		account).Scan(&lease.Epoch, &lease.Holder, &lease.Claim, &lease.LatestClaim, &lease.LatestClient, &why.Code, &why.Message)
	if why.Code != "" {
		lease.Evicted = &why
	}
	return lease, err
}

// Request makes claim the only one that may get the lease next.
func Request(ctx context.Context, tx *database.Tx, account int64, claim, client string) error {
	_, err := tx.Exec(ctx, `UPDATE leases SET latest_claim = $2, latest_client = $3 WHERE account_id = $1`, account, claim, client)
	return err
}

// Grant gives a locked lease to its latest claim, and returns the new epoch.
// From then on no write of an earlier holder lands, and the lease covers the chosen character's save.
func Grant(ctx context.Context, tx *database.Tx, lease Lease, holder string, room service.Room, now time.Time) (int64, error) {
	// Starting from the time, an epoch is not given twice even after a backup is restored.
	epoch := max(lease.Epoch+1, now.UnixMicro())
	_, err := tx.Exec(ctx, `
		UPDATE leases SET epoch = $2, sequence = 0, holder = $3, claim = latest_claim, room_id = $4, game_version = $5,
			evict_code = NULL, evict_message = NULL
		WHERE account_id = $1`, lease.Account, epoch, holder, room.ID, room.GameVersion)
	if err != nil {
		return 0, err
	}
	return epoch, unshelve(ctx, tx, lease.Account)
}

// Evict asks the holder of an account's lease, if there is one, to let go.
// The newest reason is the one that is kept.
func Evict(ctx context.Context, q database.Querier, account int64, why *fault.Error) error {
	_, err := q.Exec(ctx, `UPDATE leases SET evict_code = $2, evict_message = $3 WHERE account_id = $1 AND holder IS NOT NULL`,
		account, why.Code, strings.ToValidUTF8(strings.ReplaceAll(why.Message, "\x00", ""), "?"))
	return err
}

// Evictions returns, by holder, the leases that must be let go of. If closed
// is set, that is all of them but those of staff.
func Evictions(ctx context.Context, q database.Querier, closed *fault.Error) (map[string][]service.Eviction, error) {
	query := `SELECT holder, account_id, epoch, claim, evict_code, evict_message FROM leases WHERE evict_code IS NOT NULL`
	var args []any
	if closed != nil {
		query += ` UNION ALL SELECT holder, account_id, epoch, claim, $1, $2 FROM leases JOIN accounts ON accounts.id = account_id
			WHERE holder IS NOT NULL AND evict_code IS NULL AND NOT staff`
		args = []any{closed.Code, closed.Message}
	}
	byHolder := map[string][]service.Eviction{}
	err := database.Each(ctx, q, func(row database.Row) error {
		var holder string
		var order service.Eviction
		err := row.Scan(&holder, &order.Lease.Account, &order.Lease.Epoch, &order.Lease.Claim, &order.Why.Code, &order.Why.Message)
		byHolder[holder] = append(byHolder[holder], order)
		return err
	}, query+` ORDER BY account_id`, args...)
	return byHolder, err
}

// Release frees those of the leases that are still held under their claims.
func Release(ctx context.Context, q database.Querier, leases []service.Lease) error {
	for _, lease := range leases {
		if _, err := q.Exec(ctx, `UPDATE leases SET `+setFree+` WHERE claim = $1`, lease.Claim); err != nil {
			return err
		}
	}
	return nil
}

// ReleaseAll frees every lease of a server that has ended.
func ReleaseAll(ctx context.Context, q database.Querier, holder string) error {
	if _, err := q.Exec(ctx, `UPDATE leases SET `+setFree+` WHERE holder = $1`, holder); err != nil {
		return err
	}
	return records.ReleaseAll(ctx, q, holder)
}

// ForgetIfFree removes a lease that nobody holds, so that a deleted account leaves no row behind.
func ForgetIfFree(ctx context.Context, q database.Querier, account int64) error {
	_, err := q.Exec(ctx, `DELETE FROM leases WHERE account_id = $1 AND holder IS NULL`, account)
	return err
}

// EndPlay voids an account's unused tickets and has its game server end its play.
func EndPlay(ctx context.Context, q database.Querier, id int64, why *fault.Error) error {
	// Whatever makes or redeems a ticket holds this lock too.
	if _, err := q.Exec(ctx, `SELECT 1 FROM accounts WHERE id = $1`+q.ForUpdate(), id); err != nil {
		return err
	}
	// The rows stay, since they keep a room that has just started from being removed.
	if _, err := q.Exec(ctx, `UPDATE tickets SET claim = '', holds_seat = FALSE WHERE account_id = $1 AND account_id <> 0`, id); err != nil {
		return err
	}
	if err := Evict(ctx, q, id, why); err != nil {
		return err
	}
	return ForgetIfFree(ctx, q, id)
}
