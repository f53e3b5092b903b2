package directory_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func farmOf(key string) service.JoinRequest { return service.JoinRequest{Level: "farm", Key: key} }

func (f *fixture) transfer(who seat, to service.Destination) service.Ticket {
	f.Helper()
	tickets, err := f.places.Transfer(f.Context(), service.TransferRequest{Leases: []service.Lease{who.lease}, Destination: to})
	f.ok(err)
	f.ok(f.write(tickets[0].Ticket, who.leaves(1, "left")))
	return tickets[0]
}

func TestJoinsAtOnceToOneKeyFillOneRoomAndMakeNoOther(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		f.server("a", "farm")
		f.server("b", "farm")
		refusals := make([]error, 3*levelCapacity)
		var joins sync.WaitGroup
		for i := range refusals {
			request, places := farmOf("ada"), f.authserver(directory.Config{})
			request.Token = f.player().token
			joins.Go(func() { _, refusals[i] = places.Join(f.Context(), request) })
		}
		joins.Wait()
		for _, err := range refusals {
			if err != nil {
				f.refused(err, fault.RoomFull)
			}
		}
		equal(f, "rooms and tickets", [2]int{f.count(`rooms`), f.count(`tickets`)}, [2]int{1, levelCapacity})
	})
}

func TestAKeyedRoomIsReachedOnlyByItsLevelAndKey(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, bo := f.server("a", "farm", "house", service.RelayLevel), f.player()
		ada := a.admit(f.player().ask(farmOf("ada")))
		equal(f, "the key that the server is told", ada.Room.Key, "ada")
		a.runs(service.RoomStatus{ID: ada.Room.ID, Players: 1})
		equal(f, "listed rooms", len(bo.list(service.ListRoomsRequest{})), 0)
		for _, other := range []service.JoinRequest{{Level: "farm"}, farmOf("Ada"), farmOf("ad%"), {Level: "house", Key: "ada"}} {
			equal(f, fmt.Sprint("whether it is reached by ", other), bo.ask(other).Room == ada.Room.ID, false)
		}
		for _, bad := range []service.JoinRequest{
			{Key: "ada"}, farmOf("a\x00"), farmOf("\xff"), farmOf("\U0010ffff"), farmOf(strings.Repeat("é", 65)), {Level: service.RelayLevel, Key: "ada"},
			{Level: "farm", Key: "ada", RoomOptions: service.RoomOptions{Settings: json.RawMessage(`{"gold":9}`)}},
		} {
			bo.isRefused(bad, fault.BadRequest)
		}
		house := a.admit(f.transfer(ada, service.Destination{Level: "house", KeepPrivate: true}))
		equal(f, "the key behind a portal that keeps it", house.Room.Key, "ada")
		equal(f, "the way back", f.transfer(house, service.Destination{Level: "farm", Key: "ada"}).Room, ada.Room.ID)

		for key := range 4 {
			bo.ask(farmOf(fmt.Sprint(key)))
		}
		bo.isRefused(farmOf("one too many"), fault.RateLimited)
	})
}

func TestAKeyedRoomTakesTheVersionOfWhoeverFindsItEmpty(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada, bo := f.server("a", "farm"), f.player(), f.player()
		updated := service.JoinRequest{Level: "farm", Key: "ada", GameVersion: "2"}
		old := a.admit(ada.ask(farmOf("ada")))
		bo.isRefused(updated, fault.VersionMismatch)
		f.ok(f.write("farm", old.leaves(1, "left")))
		equal(f, "the room of the newer game", bo.ask(updated).Room, old.Room.ID)
		ada.isRefused(farmOf("ada"), fault.VersionMismatch)
	})
}

func TestAKeyFollowsItsRoomThroughClosingDrainingAndSilence(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "farm"), f.player()
		first := ada.ask(farmOf("ada"))
		b := f.server("b", "farm")
		a.runs(service.RoomStatus{ID: first.Room})
		a.runs()
		equal(f, "the room while a ticket can still start it", ada.ask(farmOf("ada")).Room, first.Room)

		a.runs(service.RoomStatus{ID: first.Room})
		f.pass(6*time.Second, b)
		equal(f, "the server while the first is silent", ada.ask(farmOf("ada")).Server, "b")
		a.beat()
		equal(f, "the room once the first is back with it", ada.ask(farmOf("ada")).Room, first.Room)

		a.Draining = true
		a.beat()
		equal(f, "the room while it still runs on a draining server", ada.ask(farmOf("ada")).Room, first.Room)
		a.runs()
		equal(f, "the server after the drain", ada.ask(farmOf("ada")).Server, "b")

		b.Levels[0].Dimensions = 0
		b.beat()
		ada.isRefused(farmOf("with only a server of 0.1.0"), fault.Unavailable)
	})
}

func TestAHeartbeatKeepsAClosedRoomThatAJoinIsOpeningAgain(t *testing.T) {
	t.Parallel()
	f := newFixture(t, dbtest.Migrated(t, database.Location{URL: testkit.Postgres(t)}), directory.Config{})
	a, ada := f.server("a", "farm"), f.player()
	a.runs(service.RoomStatus{ID: ada.ask(farmOf("ada")).Room})
	f.pass(time.Minute, a)
	a.runs()
	var ticket service.Ticket
	var calls sync.WaitGroup
	f.ok(f.db.Tx(t.Context(), func(tx *database.Tx) error {
		// The join stops between choosing the room and making its ticket, and the heartbeat waits for the room.
		_, err := tx.Exec(t.Context(), `LOCK TABLE tickets IN SHARE MODE`)
		for earlier, call := range []func(){func() { ticket = ada.ask(farmOf("ada")) }, func() { a.beat() }} {
			calls.Go(call)
			testkit.Eventually(t, "the call to wait", func() bool {
				return f.count(`pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`) > earlier
			})
		}
		return err
	}))
	calls.Wait()
	equal(f, "the key of the ticket's room", a.admit(ticket).Room.Key, "ada")
}

func TestOnlySettingsFromRulesAreTrusted(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, settings := f.server("a", "cave", "deep"), json.RawMessage(`{"loot":9}`)
		deeper := service.Destination{Level: "deep", KeepPrivate: true}
		forged := a.admit(f.player().ask(service.JoinRequest{Level: "cave", RoomOptions: service.RoomOptions{Private: true, Settings: settings}}))
		equal(f, "trust in a client's settings", forged.Room.Trusted, false)
		forged = a.admit(f.transfer(forged, deeper))
		equal(f, "trust in them behind a portal", forged.Room.Trusted, false)
		sent := a.admit(f.transfer(forged, service.Destination{Level: "cave", Fresh: true, Settings: settings}))
		equal(f, "trust in the rules' settings", sent.Room.Trusted, true)
		equal(f, "trust in them behind a portal", a.admit(f.transfer(sent, deeper)).Room.Trusted, true)
	})
}
