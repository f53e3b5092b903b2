package directory_test

import (
	"sync"
	"testing"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestARushOfJoinsIsSeatedInBatchesThatOverfillNoRoomAndKeepEveryRefusal(t *testing.T) {
	t.Parallel()
	f := newFixture(t, dbtest.Migrated(t, database.Location{URL: testkit.Postgres(t)}), directory.Config{StartLevel: "town"})
	a, crashed, elsewhere, banned, voided, busy := f.server("a", "town"), f.player(), f.player(), f.player(), f.player(), f.player()
	own := a.admit(crashed.ask(service.JoinRequest{Level: "town", Client: "old", RoomOptions: service.RoomOptions{Private: true}})).Room.ID
	a.admit(elsewhere.ask(service.JoinRequest{Level: "town", Client: "desktop"}))
	for statement, id := range map[string]int64{
		`UPDATE accounts SET banned_until = 9e18 WHERE id = $1`: banned.id, `UPDATE logins SET voided = TRUE WHERE account_id = $1`: voided.id,
	} {
		_, err := f.db.Exec(t.Context(), statement, id)
		f.ok(err)
	}
	const crowd = 15*levelCapacity - 2
	requests := []service.JoinRequest{
		{Token: crashed.token, Client: "new"}, {Token: elsewhere.token, Client: "phone", Rejoin: true},
		{Token: banned.token}, {Token: voided.token}, {Token: "forged"}, {Token: f.player().token, Character: 404},
	}
	refusals := []fault.Kind{1: fault.LoggedInElsewhere, fault.Banned, fault.NotLoggedIn, fault.NotLoggedIn, fault.CharacterNotFound}
	for range crowd {
		requests = append(requests, service.JoinRequest{Token: f.player().token})
	}
	requests = append(requests, requests[len(requests)-1])

	tickets, failures := make([]service.Ticket, len(requests)), make([]error, len(requests))
	authservers := []*directory.Directory{f.places, f.authserver(directory.Config{StartLevel: "town"})}
	var stuck, rush sync.WaitGroup
	f.ok(f.db.Tx(t.Context(), func(tx *database.Tx) error {
		// The first join of each queue waits for its account, so that all the others are batched.
		_, err := tx.Exec(t.Context(), `SELECT 1 FROM accounts WHERE id = $1 FOR UPDATE`, busy.id)
		for _, places := range authservers {
			stuck.Go(func() { _, _ = places.Join(t.Context(), service.JoinRequest{Token: busy.token}) })
		}
		testkit.Eventually(t, "the first joins to wait", func() bool {
			return f.count(`pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`) == len(authservers)
		})
		for i, request := range requests {
			rush.Go(func() { tickets[i], failures[i] = authservers[i%2].Join(t.Context(), request) })
		}
		rush.Wait()
		return err
	}))
	stuck.Wait()

	for i, err := range failures {
		if i > 0 && i < len(refusals) {
			f.refused(err, refusals[i])
		} else {
			f.ok(err)
		}
	}
	equal(f, "the room of the game that crashed", tickets[0].Room, own)
	const seats = `(SELECT room_id, account_id FROM leases UNION SELECT room_id, account_id FROM tickets WHERE holds_seat) seats`
	equal(f, "seats", f.count(seats+` WHERE room_id IS NOT NULL`), crowd+3)
	equal(f, "overfilled rooms", f.count(`rooms WHERE capacity < (SELECT count(*) FROM `+seats+` WHERE room_id = rooms.id)`), 0)
	equal(f, "public rooms", f.count(`rooms WHERE NOT private`), 15)
	equal(f, "whether joins shared transactions", f.count(`(SELECT DISTINCT xmin::text FROM tickets) made`) < crowd, true)
	equal(f, "the account of a ticket from a batch", a.admit(tickets[len(refusals)]).Player.ID > 0, true)
}
