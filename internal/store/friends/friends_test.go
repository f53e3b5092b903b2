package friends_test

import (
	"context"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/friends"
	"github.com/tickhall/tickhall/internal/store/groups"
	"github.com/tickhall/tickhall/internal/store/parties"
	"github.com/tickhall/tickhall/internal/store/pushes"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestEachListHasItsLimit(t *testing.T) {
	t.Parallel()
	db := dbtest.Migrated(t, database.Location{Dir: t.TempDir()})
	ctx := t.Context()
	for _, list := range []struct {
		name  string
		limit int
		// fill gives account 1 an entry for each row of others.
		fill string
		add  func(ctx context.Context, tx *database.Tx, me, other int64) error
	}{
		{"friends", friends.MaxFriends, `INSERT INTO friend_links SELECT 1, id, TRUE`, friends.Add},
		{"sent requests", friends.MaxRequests, `INSERT INTO friend_links SELECT 1, id, FALSE`, friends.Add},
		{"blocks", friends.MaxBlocks, `INSERT INTO blocks SELECT 1, id`, friends.Block},
		{"waiting requests", friends.MaxRequests, `INSERT INTO friend_links SELECT id, 1, FALSE`, func(ctx context.Context, tx *database.Tx, me, other int64) error {
			return friends.Add(ctx, tx, other, me)
		}},
	} {
		err := db.Tx(ctx, func(tx *database.Tx) error {
			_, err := tx.Exec(ctx, fmt.Sprintf(`WITH RECURSIVE n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < %d + 2)
				INSERT INTO accounts (id, name, name_key, device_key, created_at, seen_at) SELECT id, id, id, '', 0, 0 FROM n;
				%s FROM accounts WHERE id > 3`, list.limit, list.fill))
			testkit.Must(t, err)
			testkit.Must(t, list.add(ctx, tx, 1, 2))
			return list.add(ctx, tx, 1, 3)
		})
		if !fault.ListFull.Is(err) {
			t.Errorf("one over the limit of %s gave %v", list.name, err)
		}
	}
}

func TestACopyKeepsFriendsBlocksAndParties(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	source, target := dbtest.Migrated(t, database.Location{Dir: t.TempDir()}), dbtest.Open(t, database.Location{URL: testkit.Postgres(t)})
	ada, _ := dbtest.Player(t, source, "ada")
	bo, _ := dbtest.Player(t, source, "bo")
	pest, _ := dbtest.Player(t, source, "pest")
	testkit.Must(t, source.Tx(ctx, func(tx *database.Tx) error {
		testkit.Must(t, friends.Add(ctx, tx, ada, bo))
		testkit.Must(t, friends.Add(ctx, tx, bo, ada))
		testkit.Must(t, friends.Block(ctx, tx, ada, pest))
		testkit.Must(t, friends.SetPresence(ctx, tx, ada, service.PresenceArgs{Hidden: new(true)}))
		return parties.Invite(ctx, tx, ada, bo, 2, time.Now())
	}))
	_, err := database.Copy(ctx, source, target)
	testkit.Must(t, err)
	list, err := friends.List(ctx, target, ada)
	testkit.Must(t, err)
	invited, err := parties.State(ctx, target, bo, time.Now())
	testkit.Must(t, err)
	log, err := pushes.ReadLog(ctx, target)
	testkit.Must(t, err)
	ties, err := groups.Reader{}.AtJoin(ctx, target, log, ada)
	testkit.Must(t, err)
	if len(list.Friends) != 1 || !list.Hidden || len(invited.Invitations) != 1 ||
		!reflect.DeepEqual(ties, service.Groups{Party: 1, PartyLeader: true, Blocked: []int64{pest}, Friends: []int64{bo}}) {
		t.Errorf("the copy has %+v, %+v and %+v", list, invited, ties)
	}
}
