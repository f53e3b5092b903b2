package gameserver_test

import (
	"fmt"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

func TestRemovedPropertyNamesAreForgotten(t *testing.T) {
	room := gametest.New(t, noRules)
	ana := room.Join("ana")
	name := func(i int) string { return fmt.Sprintf("%064d", i) }
	const count = 20_000
	for i := range count {
		ana.Player.Set(name(i), i)
		ana.Player.Unset(name(i - 1))
		if i%5000 == 0 {
			room.Tick(1)
		}
	}
	room.Tick(1)
	expect(t, "the last", fmt.Sprint(gametest.Property[int](ana, ana.Player.Entity, name(count-1))), "19999 true")
	expect(t, "one that was sent and removed", fmt.Sprint(gametest.Property[int](ana, ana.Player.Entity, name(5000))), "0 false")
}

func TestAPlayerKeepsTheRotationThatTheGameSet(t *testing.T) {
	for mode, options := range map[string][]gametest.Option{"the yard": {inYard()}, "the lobby": nil} {
		room := gametest.New(t, noRules, options...)
		ana := room.Join("ana")
		ana.Player.SetRotation(gameserver.Vec{Z: 1.5})
		ana.Walk(gameserver.Vec{Y: 1}, 10*gameserver.TickInterval)
		expect(t, mode, ana.Player.Rotation(), gameserver.Vec{Z: 1.5})
	}
}
