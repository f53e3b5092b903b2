package directory_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

func TestWhoeverMakesARelayRoomIsItsHost(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "relay"), f.player()
		hosts, guests, latecomers := ada.join("relay"), f.player().join("relay"), f.player().join("relay")
		equal(f, "the guest's room", guests.Room, hosts.Room)
		a.mustWait(guests)
		equal(f, "whether the maker is host", a.admit(hosts).Host, true)
		a.runs(service.RoomStatus{ID: hosts.Room, Players: 1})
		equal(f, "whether the guest is host", a.admit(guests).Host, false)
		equal(f, "whether the host's second login is sent to the room that it ends", ada.join("relay").Room == hosts.Room, false)

		a.runs()
		a.refuses(latecomers, fault.RoomClosed)
	})
}

func TestStrangersAreNotSentToAHostWhoNeverArrived(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a := f.server("a", "relay")
		f.player().join("relay")
		f.pass(6*time.Second, a)
		equal(f, "whether the next player is host", a.admit(f.player().join("relay")).Host, true)
	})
}

func TestADedicatedHostsRoomsAreJoinedByName(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "relay", "town"), f.player()
		for _, name := range []string{"town", "relay", ""} {
			_, err := f.places.Host(f.Context(), service.HostRequest{Name: name})
			f.refused(err, fault.BadRequest)
		}
		ada.isRefused(service.JoinRequest{Level: "arena"}, fault.UnknownLevel)
		ticket, err := f.places.Host(f.Context(), service.HostRequest{Name: "arena", RoomOptions: service.RoomOptions{Capacity: 1}})
		f.ok(err)
		host := a.admit(ticket)
		if !host.Host || !host.Room.Dedicated || host.Player.ID != 0 || host.Room.Level != "relay" {
			f.Fatalf("the host's admission is %+v", host.Admission)
		}
		a.runs(service.RoomStatus{ID: ticket.Room})

		equal(f, "whether the level relay leads there", f.player().join("relay").Room == ticket.Room, false)
		ada.isRefused(service.JoinRequest{Level: "arena", GameVersion: "2"}, fault.VersionMismatch)
		guest := a.admit(ada.join("arena"))
		equal(f, "the player's room", guest.Room.ID, ticket.Room)
		equal(f, "whether the player is host", guest.Host, false)
		f.player().isRefused(service.JoinRequest{Level: "arena"}, fault.RoomFull)
		f.player().isRefused(service.JoinRequest{Level: "arena", Create: true}, fault.RoomFull)
	})
}
