package directory_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/notices"
	"github.com/tickhall/tickhall/internal/store/saves"
)

func TestTheNewestLoginGetsTheLastSave(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, b, ada := f.server("a", "town"), f.server("b", "cave"), f.player()
		first, second, third := a.admit(ada.join("town")), ada.join("cave"), ada.join("cave")
		b.mustWait(second)
		a.mustEvict(first, fault.LoggedInElsewhere)
		equal(f, "the other server's evictions", len(b.orders().Evictions), 0)
		f.pass(14*time.Second, a, b)
		b.mustWait(third)

		f.ok(f.write("room", first.leaves(1, "last")))
		b.refuses(second, fault.LoggedInElsewhere)
		equal(f, "the save", string(b.admit(third).Save.Data), "last")
	})
}

func TestATakeoverWaitsOutTheLeaseAndThenRefusesTheWholeBatch(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, b, ada, bob := f.server("a", "town"), f.server("b", "cave"), f.player(), f.player()
		adas, bobs := a.admit(ada.join("town")), a.admit(bob.join("town"))
		f.ok(f.write("room", adas.saves(1, "5 gold"), bobs.saves(1, "5 gold")))

		ticket := bob.join("cave")
		f.pass(9*time.Second, b)
		b.mustWait(ticket)
		f.pass(1001*time.Millisecond, b)
		equal(f, "the save", string(b.admit(ticket).Save.Data), "5 gold")

		f.refused(f.write("room", adas.saves(2, "10 gold"), bobs.saves(2, "0 gold")), fault.LeaseLost)
		ada.hasSave("5 gold")
		bob.hasSave("5 gold")
		f.ok(saves.Release(f.Context(), f.db, []service.Lease{adas.lease, bobs.lease}))
		equal(f, "leases held after the old holder let go", f.count(`leases WHERE holder IS NOT NULL`), 1)
	})
}

func TestAfterAnOutageHoldersGetALeaseToRenew(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, b, ada := f.server("a", "town"), f.server("b", "cave"), f.player()
		playing := a.admit(ada.join("town"))
		f.pass(10*time.Second, a, b)
		before := b.beat().SteadySince
		f.pass(time.Hour)
		ada.isRefused(service.JoinRequest{Level: "cave"}, fault.Unavailable)
		equal(f, "whether the gap is reported", b.beat().SteadySince != before, true)

		ticket := ada.join("cave")
		b.mustWait(ticket)
		f.pass(9*time.Second, b)
		b.mustWait(ticket)
		f.ok(f.write("room", playing.saves(1, "kept through the outage")))
		f.pass(time.Second, b)
		equal(f, "the save", string(b.admit(ticket).Save.Data), "kept through the outage")
	})
}

func TestWritesMayComeLateOrTwice(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada, bob := f.server("a", "town"), f.player(), f.player()
		adas, bobs := a.admit(ada.join("town")), a.admit(bob.join("town"))
		f.ok(f.write("room", adas.saves(2, "newer")))
		f.ok(f.write("room", adas.saves(1, "late")))
		ada.hasSave("newer")

		// The reply to a release is lost, and its player is elsewhere before the retry.
		f.ok(f.write("room", adas.leaves(3, "left"), bobs.saves(3, "stayed")))
		f.ok(f.write("other room", a.admit(ada.join("town")).saves(1, "elsewhere")))
		f.ok(f.write("room", adas.leaves(3, "left"), bobs.saves(4, "merged in")))
		ada.hasSave("elsewhere")
		bob.hasSave("merged in")

		f.ok(saves.Sweep(f.Context(), f.db, f.now().Add(25*time.Hour)))
		f.refused(f.write("room", bobs.saves(3, "a day late")), fault.LeaseLost)
		bob.hasSave("merged in")
	})
}

func TestEveryByteOfASaveComesBack(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "town"), f.player()
		export, err := saves.Export(f.Context(), f.db, ada.id)
		f.ok(err)
		equal(f, "a new player's export", export, nil)
		data := make([]byte, 256<<10)
		for i := range data {
			data[i] = byte(i)
		}
		f.ok(f.write("room", a.admit(ada.join("town")).leaves(1, string(data))))
		equal(f, "whether the save is whole", string(a.admit(ada.join("town")).Save.Data) == string(data), true)
		export, err = saves.Export(f.Context(), f.db, ada.id)
		f.ok(err)
		stored, _ := export.(saves.Stored)
		equal(f, "the exported size", len(stored.Data), len(data))
	})
}

func TestARestartUnderTheSameIDTakesOverAtOnce(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		old, ada := f.server("a", "town"), f.player()
		playing, unused := old.admit(ada.join("town")), f.player().join("town")
		restarted := f.server("a", "town")
		restarted.refuses(unused, fault.BadTicket)
		restarted.admit(ada.join("town"))

		f.refused(f.write("room", playing.saves(1, "stale")), fault.LeaseLost)
		old.Sequence++
		_, err := f.places.Heartbeat(f.Context(), old.HeartbeatRequest)
		f.refused(err, fault.ServerReplaced)
	})
}

func TestARestartTakesOverAfterTheClockWasSetBack(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		crashed, ada := f.server("a", "town"), f.player()
		playing := crashed.admit(ada.join("town"))
		f.micros.Add(-time.Hour.Microseconds())
		f.server("a", "town").admit(ada.join("town"))
		f.refused(f.write("room", playing.saves(1, "stale")), fault.LeaseLost)
	})
}

func TestARetiredServerHoldsNothingAndStaysRetired(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "town"), f.player()
		a.admit(ada.join("town"))
		found, err := f.places.FindServer(f.Context(), service.FindServerRequest{Server: "a"})
		f.ok(err)
		equal(f, "the address", found.Address, a.Address)

		_, err = f.places.Retire(f.Context(), a.Process)
		f.ok(err)
		a.beat()
		_, err = f.places.FindServer(f.Context(), service.FindServerRequest{Server: "a"})
		f.refused(err, fault.ServerNotFound)
		f.server("b", "town").admit(ada.join("town"))
	})
}

func TestWhatADeadServerLeftIsSweptAway(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, b := f.server("a", "town"), f.server("b", "cave")
		a.runs(service.RoomStatus{ID: a.admit(f.player().join("town")).Room.ID, Players: 1})
		f.player().join("cave")
		f.player().isRefused(service.JoinRequest{Code: "NOSUCH"}, fault.RoomNotFound)
		f.ok(notices.Announce(f.Context(), f.db, "hello", f.now()))
		f.pass(time.Hour)
		f.pass(34*time.Second, b)
		for _, from := range []string{`rooms`, `tickets`, `notices`, `wrong_codes`, `leases WHERE holder IS NOT NULL`, `servers WHERE id = 'a'`} {
			equal(f, "the rows of "+from, f.count(from), 0)
		}
	})
}

func TestAPortalLeadsToASpawnPointButNeverPastANewerLogin(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, b, ada := f.server("a", "town"), f.server("b", "cave"), f.player()
		portal := func(from seat, level string) service.Ticket {
			tickets, err := f.places.Transfer(f.Context(), service.TransferRequest{
				Leases: []service.Lease{from.lease}, Destination: service.Destination{Level: level, Spawn: "gate"},
			})
			f.ok(err)
			return tickets[0]
		}
		inTown := a.admit(ada.ask(service.JoinRequest{Level: "town", GameVersion: "2"}))
		ticket := portal(inTown, "cave")
		b.mustWait(ticket)
		f.ok(f.write("town", inTown.leaves(1, "sword")))
		inCave := b.admit(ticket)
		equal(f, "spawn, save and version", [3]string{inCave.Spawn, string(inCave.Save.Data), inCave.Room.GameVersion}, [3]string{"gate", "sword", "2"})

		back := portal(inCave, "town")
		f.ok(f.write("cave", inCave.leaves(1, "shield")))
		b.admit(ada.join("cave"))
		a.refuses(back, fault.LoggedInElsewhere)
		equal(f, "the newer login's evictions", len(b.orders().Evictions), 0)
	})
}

func TestARejoinNeverEndsAnotherClientsPlay(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "town", "cave"), f.player()
		phone := service.JoinRequest{Level: "town", Client: "phone", Rejoin: true}
		desktop := service.JoinRequest{Level: "town", Client: "desktop", Rejoin: true}
		inTown := a.admit(ada.ask(desktop))
		ada.isRefused(phone, fault.LoggedInElsewhere)

		tickets, err := f.places.Transfer(f.Context(), service.TransferRequest{Leases: []service.Lease{inTown.lease}, Destination: service.Destination{Level: "cave"}})
		f.ok(err)
		f.ok(f.write("town", inTown.leaves(1, "")))
		inCave := a.admit(tickets[0])
		ada.isRefused(phone, fault.LoggedInElsewhere)
		ada.ask(desktop)
		ada.ask(service.JoinRequest{Level: "town", Client: "phone"})

		f.ok(f.write("cave", inCave.leaves(1, "")))
		a.admit(ada.ask(phone))
	})
}
