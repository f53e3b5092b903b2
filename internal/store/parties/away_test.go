package parties_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/parties"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestAbsencesAndInvitationsRunOut(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		ctx, now, all := t.Context(), time.Now(), players(t, db, 3)
		ada, bo, cy := all[0], all[1], all[2]
		testkit.Must(t, db.Tx(ctx, func(tx *database.Tx) error {
			party, err := parties.Create(ctx, tx, ada, now)
			testkit.Must(t, parties.Invite(ctx, tx, ada, bo, maxSize, now))
			testkit.Must(t, parties.Accept(ctx, tx, bo, party.ID, maxSize, now))
			testkit.Must(t, parties.Invite(ctx, tx, bo, cy, maxSize, now))
			testkit.Must(t, parties.NoteOnline(ctx, tx, ada, false, now))
			return err
		}))
		var party parties.Party
		for _, step := range []struct {
			after  time.Duration
			leader int64
		}{{parties.AwayLimit, ada}, {parties.AwayLimit + time.Second, bo}} {
			testkit.Must(t, parties.Sweep(ctx, db, now.Add(step.after)))
			var err error
			if party, err = parties.Of(ctx, db, bo); err != nil || party.Leader != step.leader {
				t.Fatalf("after %s the party is %+v, %v", step.after, party, err)
			}
		}
		err := db.Tx(ctx, func(tx *database.Tx) error {
			return parties.Accept(ctx, tx, cy, party.ID, maxSize, now.Add(parties.InvitationLife))
		})
		if !fault.InvitationNotFound.Is(err) {
			t.Errorf("an old invitation gave %v", err)
		}
	})
}

func TestAPartyThatNobodyListensForEnds(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		ctx, now, all := t.Context(), time.Now(), players(t, db, 2)
		for _, player := range all {
			testkit.Must(t, db.Tx(ctx, func(tx *database.Tx) error {
				_, err := parties.Create(ctx, tx, player, now)
				return err
			}))
		}
		_, err := db.Exec(ctx, `INSERT INTO presence_online VALUES ($1, $1, '')`, all[0])
		testkit.Must(t, err)
		testkit.Must(t, parties.Sweep(ctx, db, now))
		testkit.Must(t, parties.Sweep(ctx, db, now.Add(parties.AwayLimit+time.Second)))
		if left, err := database.All(ctx, db, database.Column[int64], `SELECT account_id FROM party_members`); !slices.Equal(left, all[:1]) {
			t.Errorf("the members are %v, %v; want only the one who is online", left, err)
		}
	})
}

func TestSentInvitationsAreLimited(t *testing.T) {
	t.Parallel()
	db := dbtest.Migrated(t, database.Location{Dir: t.TempDir()})
	all := players(t, db, parties.MaxInvitations+2)
	for i, other := range all[1:] {
		err := db.Tx(t.Context(), func(tx *database.Tx) error {
			return parties.Invite(t.Context(), tx, all[0], other, maxSize, time.Now())
		})
		if (err != nil || i == parties.MaxInvitations) && (i < parties.MaxInvitations || !fault.ListFull.Is(err)) {
			t.Fatalf("invitation %d gave %v", i+1, err)
		}
	}
}
