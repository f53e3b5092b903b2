package directory_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/maintenance"
	"github.com/tickhall/tickhall/internal/store/notices"
)

func TestNewRoomsGoToTheLeastLoadedServerThatTakesThem(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "town"), f.player()
		create := service.JoinRequest{Level: "town", Create: true}
		match := ada.ask(create)
		a.runs(service.RoomStatus{ID: match.Room, Players: 3})
		b := f.server("b", "town")
		equal(f, "the idle server", ada.ask(create).Server, "b")
		b.Full = true
		b.beat()
		equal(f, "the server that is not at its limit", ada.ask(create).Server, "a")
		b.Full = false
		b.beat()

		a.Draining = true
		a.beat()
		for range 5 {
			equal(f, "the server that is not draining", f.player().ask(create).Server, "b")
		}
		equal(f, "a stranger's server", f.player().join("town").Server, "b")
		equal(f, "listed rooms", len(ada.list(service.ListRoomsRequest{})), 0)
		a.admit(f.player().ask(service.JoinRequest{Code: match.Code}))

		f.pass(6*time.Second, a)
		ada.isRefused(create, fault.Unavailable)
	})
}

func TestALateHeartbeatChangesNothing(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "town"), f.player()
		late := a.HeartbeatRequest
		a.runs(service.RoomStatus{ID: ada.join("town").Room, Players: 1})
		_, err := f.places.Heartbeat(f.Context(), late)
		f.ok(err)
		equal(f, "listed rooms", len(ada.list(service.ListRoomsRequest{})), 1)
	})
}

func TestOldVersionsAreTurnedAwayAndOthersKeptApart(t *testing.T) {
	onEachDatabase(t, directory.Config{MinGameVersion: "1.9.0"}, func(f *fixture) {
		f.server("a", "town")
		ada, bob := f.player(), f.player()
		for _, version := range []string{"", "beta", "1", "1.8.99", "0.99999999999999999999"} {
			ada.isRefused(service.JoinRequest{Level: "town", GameVersion: version}, fault.VersionTooOld)
		}
		rooms := map[string]bool{}
		versions := []string{"1.9", "1.10", "v1.9.0-rc1", "01.09.1", "99999999999999999999"}
		for _, version := range versions {
			rooms[ada.ask(service.JoinRequest{Level: "town", GameVersion: version}).Room] = true
		}
		equal(f, "rooms", len(rooms), len(versions))

		made := ada.ask(service.JoinRequest{Level: "town", GameVersion: "2.0", Create: true})
		other := service.JoinRequest{Code: made.Code, GameVersion: "2.1"}
		bob.isRefused(other, fault.VersionMismatch)
		f.places = f.authserver(directory.Config{MixGameVersions: true})
		bob.ask(other)
		bob.ask(service.JoinRequest{Level: "town", GameVersion: "3"})
		equal(f, "rooms once versions may mix", f.count(`rooms`), len(versions)+1)

		if _, err := directory.New(f.db, directory.Config{MinGameVersion: "latest"}); err == nil {
			f.Error("a minimum version with no number was accepted")
		}
	})
}

func TestMaintenanceWarnsPlayersRefusesNewcomersAndLetsStaffIn(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada, staff := f.server("a", "town"), f.player(), f.player()
		_, err := f.db.Exec(f.Context(), `UPDATE accounts SET staff = TRUE WHERE id = $1`, staff.id)
		f.ok(err)
		playing := a.admit(ada.join("town"))
		plan := maintenance.Plan{Message: "Back at 100% by noon", ClosesAt: f.now().Add(4 * time.Second)}
		f.ok(maintenance.Start(f.Context(), f.db, plan, f.now()))

		_, err = f.player().try(service.JoinRequest{Level: "town"})
		f.refused(err, fault.Maintenance)
		equal(f, "the reason", fault.From(err).Message, plan.Message)
		equal(f, "whether staff are known as such", a.admit(staff.join("town")).Player.Staff, true)
		orders := a.orders()
		if len(orders.Evictions) != 0 || len(orders.Notices) != 1 || !orders.Notices[0].Maintenance || orders.Notices[0].Text != plan.Message {
			f.Fatalf("the orders are %+v, want only the warning", orders)
		}
		equal(f, "the countdown", orders.ClosesIn, 4*time.Second)
		f.pass(4*time.Second, a)
		a.mustEvict(playing, fault.Maintenance)

		f.ok(maintenance.End(f.Context(), f.db))
		equal(f, "evictions afterwards", len(a.orders().Evictions), 0)
		f.player().join("town")
		f.refused(notices.Announce(f.Context(), f.db, " ", f.now()), fault.BadRequest)
	})
}

func TestAnOperatorSeesServersRoomsAndPlayers(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "town"), f.player()
		f.server("b", "cave")
		seated := a.admit(ada.ask(service.JoinRequest{Level: "town", RoomOptions: service.RoomOptions{Private: true}}))
		a.runs(service.RoomStatus{ID: seated.Room.ID, Players: 1})
		f.pass(6*time.Second, a)

		servers, err := f.places.Servers(f.Context())
		f.ok(err)
		if len(servers) != 2 || servers[0].Players != 1 || servers[0].Rooms != 1 || servers[0].Silent || !servers[1].Silent {
			f.Fatalf("the servers are %+v", servers)
		}
		rooms, err := f.places.Rooms(f.Context(), "")
		f.ok(err)
		if len(rooms) != 1 || rooms[0].Code != seated.Room.Code || rooms[0].Server != "a" {
			f.Fatalf("the rooms are %+v", rooms)
		}
		want := directory.Presence{Account: ada.id, Name: seated.Player.Name, Server: "a", Room: seated.Room.ID}
		players, err := f.places.Players(f.Context(), seated.Room.ID)
		f.ok(err)
		equal(f, "the players", len(players), 1)
		equal(f, "the player", players[0], want)
		at, _, err := f.places.Locate(f.Context(), ada.id)
		f.ok(err)
		equal(f, "the player's place", at, want)
		_, playing, err := f.places.Locate(f.Context(), f.player().id)
		f.ok(err)
		equal(f, "whether another account plays", playing, false)
	})
}
