package directory_test

import (
	"encoding/json"
	"testing"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

func TestAPortalCanKeepAPrivateRoomsPlayersTogether(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a := f.server("a", "town", "cave", "peak")
		travel := func(who seat, level string) seat {
			tickets, err := f.places.Transfer(f.Context(), service.TransferRequest{
				Leases: []service.Lease{who.lease}, Destination: service.Destination{Level: level, KeepPrivate: true},
			})
			f.ok(err)
			f.ok(f.write(tickets[0].Ticket, who.leaves(1, "left")))
			return a.admit(tickets[0])
		}
		private := service.JoinRequest{Level: "town", RoomOptions: service.RoomOptions{Private: true, Settings: json.RawMessage(`{"hard":true}`)}}
		publicCave := f.player().join("cave").Room
		ada := a.admit(f.player().ask(private))
		bob := a.admit(f.player().ask(service.JoinRequest{Code: ada.Room.Code}))
		home := ada.Room.ID

		ada = travel(ada, "cave")
		equal(f, "whether the cave is private", ada.Room.Private, true)
		equal(f, "its settings", string(ada.Room.Settings), `{"hard":true}`)
		equal(f, "whether another group gets it", travel(a.admit(f.player().ask(private)), "cave").Room.ID == ada.Room.ID, false)
		equal(f, "the cave from a public room", travel(a.admit(f.player().join("town")), "cave").Room.ID, publicCave)
		bob = travel(bob, "cave")
		equal(f, "the cave of one who goes later", bob.Room.ID, ada.Room.ID)
		bob = travel(bob, "town")
		equal(f, "the way back", bob.Room.ID, home)
		equal(f, "the peak by two ways", travel(bob, "peak").Room.ID, travel(ada, "peak").Room.ID)
	})
}
