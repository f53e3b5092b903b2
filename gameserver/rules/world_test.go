package rules_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/gameserver/rules"
)

var east, west = vec{X: 1}, vec{X: -1}

func TestPlaceStatsAndHealthAreThereTomorrow(t *testing.T) {
	field := newScene(fields{"max_health": 50, "starting_stats": fields{"gold": 5, "rank": 1}, "public_stats": []string{"rank"}})
	today, stock := field.open(t)
	ana := today.Join("ana")
	ana.Walk(east, time.Second)
	stock.Stats.Add(ana.Player, "gold", 7)
	stock.Stats.Hurt(ana.Player.Entity, 20, nil)
	stood := ana.Player.Position()
	today.Shutdown()

	tomorrow, _ := field.open(t, gametest.WithSavesOf(today))
	ana, bo := tomorrow.Join("ana"), tomorrow.Join("bo")
	me := ana.Player.Entity
	expect(t, "place", me.Position().DistanceTo(stood) < 0.01 && stood.X > 190, true)
	expect(t, "own view", property(ana, me, "gold")+" "+property(ana, me, "health"), "12 30")
	expect(t, "another's view", property(bo, me, "gold")+" "+property(bo, me, "rank"), "<nil> 1")
	ana.Leave()

	rebuilt, _ := field.wall(150, -50, 250, 50).open(t, gametest.WithSavesOf(today))
	expect(t, "a place that is now in a wall", rebuilt.Join("ana").Player.Position(), vec{})
}

func TestAStatNeverGoesBelowZeroOrOverflows(t *testing.T) {
	room, stock := newScene(fields{"starting_stats": fields{"gold": 5}}).open(t)
	p := room.Join("ana").Player
	added := []bool{stock.Stats.Add(p, "gold", -6), stock.Stats.Add(p, "gold", math.MaxInt64), stock.Stats.Add(p, "gold", -5)}
	expect(t, "added", fmt.Sprint(added, stock.Stats.Stat(p, "gold")), "[false false true] 0")
}

func TestDeathFreezesThenRespawns(t *testing.T) {
	room, stock := newScene(fields{"max_health": 50, "respawn_time": 2}).open(t)
	deaths := 0
	stock.Stats.OnHurt(func(blow *rules.Blow) { blow.Amount /= 2 })
	stock.Stats.OnDeath(func(_, _ *gameserver.Entity) { deaths++ })
	ana := room.Join("ana")
	me := ana.Player.Entity
	me.Teleport(vec{X: 300})
	for range 3 {
		stock.Stats.Hurt(me, 60, nil)
	}
	ana.Walk(east, time.Second)
	expect(t, "dead", fmt.Sprint(deaths, me.Position(), gametest.Events[fields](ana, me, "hurt")), "1 {300 0 0} [map[amount:30 by:0] map[amount:20 by:0]]")
	room.Wait(time.Second)
	expect(t, "back", fmt.Sprint(me.Position(), property(ana, me, "health")), "{0 0 0}50")

	me.Teleport(vec{X: 300})
	stock.Stats.Hurt(me, 100, nil)
	ana.Leave()
	expect(t, "leaving while dead", room.Join("ana").Player.Position(), vec{})
}

func TestALoadingPlayerCannotBeHurt(t *testing.T) {
	room, stock := newScene(fields{"max_health": 50}).open(t)
	ana, _ := room.Connect("ana")
	stock.Stats.Hurt(ana.Player.Entity, 10, nil)
	expect(t, "health", stock.Stats.Health(ana.Player.Entity), 50)
}

func TestAPickupGoesToOnePlayerAndComesBack(t *testing.T) {
	room, stock := newScene(nil).node("Coin", "TickhallPickup2D", vec{X: 100}, fields{"stat": "gold", "amount": 3, "respawn_time": 5}).open(t)
	ana, bo := room.Join("ana"), room.Join("bo")
	gold := func() int64 { return stock.Stats.Stat(ana.Player, "gold") + stock.Stats.Stat(bo.Player, "gold") }
	expect(t, "bound to its node", property(ana, ofKind(room, "pickup")[0], "node"), "Coin")
	bo.Hold(gametest.Input{Direction: east})
	ana.Walk(east, 500*time.Millisecond)
	expect(t, "taken once", fmt.Sprint(gold(), len(ofKind(room, "pickup"))), "3 0")
	room.Wait(5 * time.Second)
	expect(t, "taken again by the one who waited on it", gold(), 6)
}

func TestAOncePerPlayerPickupIsRemembered(t *testing.T) {
	room, stock := newScene(nil).node("Chest", "TickhallPickup2D", vec{X: 100}, fields{"stat": "gold", "amount": 3, "once_per_player": true}).open(t)
	ana := room.Join("ana")
	ana.Walk(east, time.Second)
	ana.Leave()
	ana, bo := room.Join("ana"), room.Join("bo")
	ana.Walk(west, time.Second)
	bo.Walk(east, time.Second)
	expect(t, "gold", fmt.Sprint(stock.Stats.Stat(ana.Player, "gold"), stock.Stats.Stat(bo.Player, "gold")), "3 3")
	expect(t, "told", property(ana, ana.Player.Entity, "pickups_taken"), "[Chest]")
}

func TestADoorNeedsItsKeyAndReach(t *testing.T) {
	values := fields{"key": "key", "uses_key": true, "automatic": false, "reach": 30, "open_time": 2}
	room, stock := newScene(nil).node("Door", "TickhallDoor", vec{X: 100}, values).open(t)
	ana := room.Join("ana")
	expect(t, "from afar", ask(ana, "door.open", "Door"), "out_of_range")
	expect(t, "no such door", ask(ana, "door.open", "Start"), "bad_request")
	ana.Walk(east, time.Second)
	expect(t, "with no key", ask(ana, "door.open", "Door"), "door_locked")
	expect(t, "held back", ana.Player.Position().X < 90, true)
	stock.Stats.Add(ana.Player, "key", 1)
	expect(t, "with the key", ask(ana, "door.open", "Door"), "ok")
	ana.Walk(east, time.Second)
	expect(t, "through", fmt.Sprint(ana.Player.Position().X > 150, stock.Stats.Stat(ana.Player, "key")), "true 0")
	room.Wait(2 * time.Second)
	expect(t, "shut again", room.WallIsSolid("Door"), true)
}

func TestAnAutomaticDoorOpensForAWalker(t *testing.T) {
	room, _ := newScene(nil).node("Door", "TickhallDoor", vec{X: 100}, nil).open(t)
	ana := room.Join("ana")
	ana.Walk(east, time.Second)
	expect(t, "through", ana.Player.Position().X > 150, true)
}

func TestAPortalTakesOneWhoWalksInButNotOneWhoArrivesInIt(t *testing.T) {
	room, _ := newScene(nil).node("Portal", "TickhallPortal2D", vec{}, fields{"level": "dungeon", "spawn": "Stairs"}).open(t)
	ana := room.Join("ana")
	ana.Walk(east, 500*time.Millisecond)
	expect(t, "after arriving", ana.Goodbye(), nil)
	ana.Walk(west, time.Second)
	expect(t, "after walking in", fmt.Sprint(ana.Destination()), "dungeonStairs")
}

func TestATrapHurtsOncePerTouchOrSendsBackOneWithNoHealth(t *testing.T) {
	trap := func(settings fields) *scene {
		return newScene(settings).node("Saw", "TickhallTrap2D", vec{X: 100}, fields{"damage": 25})
	}
	room, stock := trap(fields{"max_health": 100}).open(t)
	ana := room.Join("ana")
	ana.Walk(east, time.Second)
	expect(t, "health", stock.Stats.Health(ana.Player.Entity), 75)

	room, _ = trap(nil).open(t)
	ana = room.Join("ana")
	ana.Walk(east, 500*time.Millisecond)
	expect(t, "sent back", fmt.Sprint(ana.Player.Position().X < 30, gametest.Events[string](ana, ana.Player.Entity, "trapped")), "true [Saw]")
}

func TestTwoPortalsOfOneLevelDoNotPassAPlayerBackAndForth(t *testing.T) {
	field := newScene(nil).node("Near", "TickhallPortal2D", vec{X: 100}, fields{"spawn": "Far"})
	room, stock := field.node("Far", "TickhallPortal2D", vec{X: 100, Y: 400}, fields{"spawn": "Near"}).open(t)
	trips := 0
	stock.Portals.Allow = func(*gameserver.Player, *gameserver.Node) bool { trips++; return true }
	ana := room.Join("ana")
	ana.Walk(east, 450*time.Millisecond)
	room.Wait(time.Second)
	expect(t, "trips, and where they led", fmt.Sprint(trips, ana.Player.Position().Y), "1 400")
}

func TestADeathHookMayChargeTheVictimButTheDeadTakeNothing(t *testing.T) {
	room, stock := newScene(fields{"max_health": 50, "starting_stats": fields{"gold": 5}}).open(t)
	stock.Stats.OnDeath(func(victim, _ *gameserver.Entity) { stock.Stats.Add(victim.Player(), "gold", -2) })
	ana := room.Join("ana").Player
	stock.Stats.Hurt(ana.Entity, 50, nil)
	stock.Pickups.Drop("coin", ana.Position(), "gold", 2)
	room.Wait(time.Second)
	expect(t, "gold", stock.Stats.Stat(ana, "gold"), 3)
}
