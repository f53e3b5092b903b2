package compat_test

import (
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
)

type wallet struct {
	Gems int64
	Bag  map[string]int
	Home gameserver.Vec
}

// game is the server's side of the scenarios. Every release's scenarios use it, so only add to it.
func game(room *gameserver.Room) {
	stock := rules.Standard(room)
	gameserver.Handle(room, "echo", func(_ *gameserver.Player, value gameserver.Raw) (gameserver.Raw, error) { return value, nil })
	gameserver.Listen(room, "travel", func(p *gameserver.Player, level string) error {
		p.GoTo(level, "Start")
		return nil
	})
	gameserver.Listen(room, "show", func(p *gameserver.Player, _ any) error { return show(room, p) })
	gameserver.Listen(room, "keep", func(p *gameserver.Player, kinds gameserver.Raw) error {
		*gameserver.Saved(p, "kinds", gameserver.Raw{}) = kinds
		*gameserver.Saved(p, "wallet", wallet{}) = wallet{1<<53 + 1, map[string]int{"torch": 12}, gameserver.Vec{X: 1.5, Y: -2}}
		stock.Stats.Hurt(p.Entity, 30, nil)
		room.Save(func() { p.Send("kept", true) })
		return nil
	})
	gameserver.Handle(room, "recall", func(p *gameserver.Player, _ any) (map[string]any, error) {
		return map[string]any{
			"kinds": gameserver.Saved(p, "kinds", gameserver.Raw{}), "wallet": gameserver.Saved(p, "wallet", wallet{}), "position": p.Position(),
		}, nil
	})
}

// show makes the server send each kind of world record and movement item.
func show(room *gameserver.Room, p *gameserver.Player) error {
	crate := room.Spawn("crate", p.Position())
	crate.Set("label", "fragile")
	inTurn(room, []func(){
		func() { crate.SetVelocity(gameserver.Vec{X: 8}) },
		func() { crate.SetRotation(gameserver.Vec{Z: 1}) },
		func() { crate.Teleport(p.Position().Add(gameserver.Vec{Y: 5})) },
		func() { crate.Unset("label") },
		func() { crate.Emit("creak", []any{1, "loud"}) },
		crate.Remove,
		func() { p.Send("shown", true) },
	})
	p.SetSpeed(150)
	p.Push(gameserver.Vec{X: 30})
	if room.Level().Name == "town" {
		return room.StartPath("saw", room.Now())
	}
	return nil
}

// inTurn starts each act's timer from the act before, so that a room which skips ticks still shows them apart.
func inTurn(room *gameserver.Room, acts []func()) {
	if len(acts) > 0 {
		room.After(2*gameserver.TickInterval, func() {
			acts[0]()
			inTurn(room, acts[1:])
		})
	}
}
