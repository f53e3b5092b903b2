package directory_test

import (
	"testing"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/saves"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestRoomsThatTheirMakerNeverEntersAreFewAndGetNoStrangers(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, mallory := f.server("a", "town"), f.player()
		tiny := service.JoinRequest{Level: "town", RoomOptions: service.RoomOptions{Capacity: 1}}
		var last service.Ticket
		for range 8 {
			last = mallory.ask(tiny)
		}
		mallory.isRefused(tiny, fault.RateLimited)
		mallory.isRefused(service.JoinRequest{Level: "town", GameVersion: "a version of its own"}, fault.RateLimited)
		equal(f, "rooms", f.count(`rooms`), 8)

		shared := f.player().join("town").Room
		for range levelCapacity - 1 {
			equal(f, "a stranger's room", f.player().join("town").Room, shared)
		}
		a.admit(last)
		entered := mallory.ask(service.JoinRequest{Level: "town", Create: true})
		f.ok(saves.ReleaseAll(f.Context(), f.db, a.Incarnation))
		a.admit(entered)
		equal(f, "a stranger's room once its maker is in", f.player().join("town").Room, entered.Room)
	})
}

func TestAPlayerWhoseGameCrashedIsLedBackToTheirLockedMatch(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "lobby", "arena"), f.player()
		match := ada.ask(service.JoinRequest{Level: "arena", Client: "crashed", RoomOptions: service.RoomOptions{Capacity: 1, Private: true}})
		a.admit(match)
		a.runs(service.RoomStatus{ID: match.Room, Players: 1, Locked: true})

		for _, request := range []service.JoinRequest{{}, {Level: "arena"}, {Code: match.Code}, {Room: match.Room}} {
			request.Client = "restarted"
			equal(f, "her room", ada.ask(request).Room, match.Room)
		}
		for _, request := range []service.JoinRequest{
			{Level: "lobby"}, {Level: "arena", Create: true}, {Level: "arena", GameVersion: "2"}, {Level: "arena", Client: "crashed"},
		} {
			equal(f, "whether she is led back when she asks for another room", ada.ask(request).Room == match.Room, false)
		}
		f.player().isRefused(service.JoinRequest{Code: match.Code}, fault.RoomLocked)
		f.ok(saves.EndPlay(f.Context(), f.db, ada.id, fault.Kicked.New("out")))
		ada.isRefused(service.JoinRequest{Code: match.Code}, fault.RoomLocked)
	})
}

func TestAJoinWhoseRoomIsDeletedUnderItGetsAnother(t *testing.T) {
	t.Parallel()
	f := newFixture(t, dbtest.Migrated(t, database.Location{URL: testkit.Postgres(t)}), directory.Config{})
	f.server("a", "town")
	doomed, ada := f.player().join("town").Room, f.player()
	var ticket service.Ticket
	joined := make(chan error, 1)
	f.ok(f.db.Tx(t.Context(), func(tx *database.Tx) error {
		_, err := tx.Exec(t.Context(), `DELETE FROM rooms`)
		go func() {
			var err error
			ticket, err = ada.try(service.JoinRequest{Level: "town"})
			joined <- err
		}()
		testkit.Eventually(t, "the join to wait for the room's row", func() bool {
			return f.count(`pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`) > 0
		})
		return err
	}))
	f.ok(<-joined)
	equal(f, "whether the ticket is for the deleted room", ticket.Room == doomed, false)
}
