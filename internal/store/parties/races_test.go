package parties_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/friends"
	"github.com/tickhall/tickhall/internal/store/parties"
	"github.com/tickhall/tickhall/internal/testkit"
)

var races = flag.Int("races", 60, "how many races to run")

const maxSize = 3

func players(t *testing.T, db *database.DB, count int) (accounts []int64) {
	t.Helper()
	for i := range count {
		id, _ := dbtest.Player(t, db, fmt.Sprint("player", i))
		accounts = append(accounts, id)
	}
	return accounts
}

// Each race has four changes at once, and in the first two one player enters two different parties.
func TestRacesLeaveEveryoneInOneSoundParty(t *testing.T) {
	t.Parallel()
	db := dbtest.Migrated(t, database.Location{URL: testkit.Postgres(t)})
	all := players(t, db, 7)
	var moves int
	for seed := range uint64(*races) {
		random := rand.New(rand.NewPCG(seed, 0))
		order := random.Perm(len(all))
		torn := all[order[0]]
		var changes []func() error
		for _, host := range []int64{all[order[1]], all[order[2]]} {
			_ = holding(t, db, func(tx *database.Tx) error { return parties.Invite(t.Context(), tx, host, torn, maxSize, time.Now()) }, host, torn)
			party, err := parties.Of(t.Context(), db, host)
			testkit.Must(t, err)
			changes = append(changes, func() error {
				return holding(t, db, func(tx *database.Tx) error {
					return parties.Accept(t.Context(), tx, torn, party.ID, maxSize, time.Now())
				}, torn)
			})
		}
		changes = append(changes, randomChange(t, db, all, random), randomChange(t, db, all, random))
		errs := make([]error, len(changes))
		var racing sync.WaitGroup
		for i, change := range changes {
			racing.Go(func() { errs[i] = change() })
		}
		racing.Wait()
		for _, err := range errs {
			if _, refused := errors.AsType[*fault.Error](err); err != nil && !refused {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
		if errs[0] == nil && errs[1] == nil {
			moves++
		}
		checkSound(t, db, seed)
	}
	if t.Logf("both acceptances won in %d of %d races", moves, *races); moves == 0 {
		t.Error("no race had two parties take one player")
	}
}

func randomChange(t *testing.T, db *database.DB, all []int64, random *rand.Rand) func() error {
	ctx, order, kind := t.Context(), random.Perm(len(all)), random.IntN(12)
	me, other := all[order[0]], all[order[1]]
	state, err := parties.State(ctx, db, other, time.Now())
	testkit.Must(t, err)
	return func() error {
		switch kind {
		case 0, 1, 2:
			return holding(t, db, func(tx *database.Tx) error { return parties.Enter(ctx, tx, me, state.Code, maxSize, time.Now()) }, me)
		case 3:
			return holding(t, db, func(tx *database.Tx) error { return parties.Kick(ctx, tx, me, other) }, me, other)
		case 4:
			return holding(t, db, func(tx *database.Tx) error { return parties.Promote(ctx, tx, me, other) }, me, other)
		case 5:
			return holding(t, db, func(tx *database.Tx) error {
				if ended, err := friends.Unblock(ctx, tx, me, other); ended || err != nil || me != all[0] {
					return err
				}
				return errors.Join(friends.Block(ctx, tx, me, other), parties.Separate(ctx, tx, me, other))
			}, me, other)
		case 6:
			return db.Tx(ctx, func(tx *database.Tx) error {
				_, err := parties.Travel(ctx, tx, me, time.Now().String(), func(parties.Party) (service.HeldRoom, error) { return service.HeldRoom{}, nil })
				return err
			})
		}
		return holding(t, db, func(tx *database.Tx) error { return parties.Leave(ctx, tx, me) }, me)
	}
}

func holding(t *testing.T, db *database.DB, work func(*database.Tx) error, accounts ...int64) error {
	return db.Tx(t.Context(), func(tx *database.Tx) error {
		if err := account.Lock(t.Context(), tx, accounts...); err != nil {
			return err
		}
		return work(tx)
	})
}

func checkSound(t *testing.T, db *database.DB, seed uint64) {
	t.Helper()
	faults, err := database.All(t.Context(), db, database.Column[string], `
		SELECT 'a player is in two parties' FROM party_members GROUP BY account_id HAVING count(*) > 1
		UNION SELECT 'a party is empty, overfull, or has not one leader' FROM parties p LEFT JOIN party_members m ON m.party_id = p.id
			GROUP BY p.id HAVING count(m.account_id) > $1 OR count(*) FILTER (WHERE m.leader) <> 1
		UNION SELECT 'a party holds a block' FROM blocks b JOIN party_members x ON x.account_id = b.account_id
			JOIN party_members y ON y.account_id = b.blocked_id AND y.party_id = x.party_id
		UNION SELECT 'an invitation is from outside its party' FROM party_invitations i
			JOIN party_members m ON m.account_id = i.inviter_id AND m.party_id <> i.party_id`, maxSize)
	if err != nil || len(faults) > 0 {
		t.Fatalf("seed %d: %q, %v", seed, faults, err)
	}
}
