package rules_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestTheStockServerOpensAndShutsTheDoorsOfTheMovementDemos(t *testing.T) {
	for _, name := range []string{"dungeon", "cliffs", "rooftops"} {
		level := gametest.WithLevel(testkit.Root("godot-client", "demo", "levels", name+".level.json"))
		room := gametest.New(t, func(room *gameserver.Room) { rules.Standard(room) }, level)
		ana := room.Join("ana")
		ana.Player.Teleport(room.Level().Node("Door").Position.Add(vec{X: 30}))
		room.Wait(time.Second)
		expect(t, name+": solid with a player near", room.WallIsSolid("Door"), false)
		ana.Player.Respawn("")
		room.Wait(3 * time.Second)
		expect(t, name+": solid once they have gone", room.WallIsSolid("Door"), true)
	}
}
