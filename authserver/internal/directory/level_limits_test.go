package directory_test

import (
	"testing"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

func TestAServerWithNoGodotToSpareGetsNoNewRoomOfThatLevel(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a := f.server("a", "town", "cave")
		running := f.player().join("town")
		a.Levels[0].Full = true
		a.runs(service.RoomStatus{ID: running.Room, Players: 1})

		equal(f, "the room of a join that fits in", f.player().join("town").Room, running.Room)
		equal(f, "the server of another level", f.player().join("cave").Server, "a")
		create := service.JoinRequest{Level: "town", Create: true}
		f.player().isRefused(create, fault.Unavailable)
		f.server("b", "town")
		for range 3 {
			equal(f, "the server of a new room", f.player().ask(create).Server, "b")
		}
	})
}
