package gameserver_test

import (
	"slices"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

func TestAnEventForSomeReachesThemOnceAndInOrder(t *testing.T) {
	for _, when := range []string{"as it spawns", "later", "as it goes"} {
		room := gametest.New(t, func(*gameserver.Room) {})
		ana, bo := room.Join("ana"), room.Join("bo")
		bell := room.Spawn("bell", gameserver.Vec{})
		if when != "as it spawns" {
			room.Tick(1)
		}
		bell.Emit("ring", 1)
		bell.EmitIf("ring", 2, func(p *gameserver.Player) bool { return p == bo.Player })
		bell.EmitIf("ring", 3, func(*gameserver.Player) bool { return false })
		bell.Emit("ring", 4)
		if when == "as it goes" {
			bell.Remove()
		}
		room.Tick(3)
		for client, want := range map[*gametest.Client][]int{ana: {1, 4}, bo: {1, 2, 4}} {
			if got := gametest.Events[int](client, bell, "ring"); !slices.Equal(got, want) {
				t.Errorf("%s: %s got %v, want %v", when, client.Player.Name(), got, want)
			}
		}
	}
}
