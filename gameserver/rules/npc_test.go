package rules_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/gameserver/rules"
)

func slimes(changes fields) fields {
	values := fields{
		"kind": "slime", "cap": 1, "respawn_time": 5, "health": 20, "speed": 120, "body_radius": 6,
		"wander_radius": 40, "sight": 150, "leash": 500, "loot_kind": "coin", "loot_amount": 4,
		"ability": resource(fields{"name": "bite", "max_range": 20, "damage": 1, "cooldown": 1}),
	}
	maps.Copy(values, changes)
	return values
}

func stateOf(e *gameserver.Entity) string {
	state, _ := gameserver.Get[string](e, "state")
	return state
}

func within(t *testing.T, room *gametest.Room, limit time.Duration, what string, done func() bool) {
	t.Helper()
	for began := room.Now(); !done(); room.Tick(1) {
		if room.Now().Sub(began) > limit {
			t.Fatalf("%s did not happen in %v", what, limit)
		}
	}
}

func TestASpawnerKeepsItsCapAndTheDeadLeaveLoot(t *testing.T) {
	room, stock := newScene(nil).node("Spawner", "TickhallSpawner2D", vec{X: 400}, slimes(fields{"cap": 3})).open(t)
	spawned, taken := 0, ""
	stock.NPCs.OnSpawn(func(*gameserver.Entity, *rules.Spawner) { spawned++ })
	stock.Pickups.OnTaken(func(p *gameserver.Player, stat string, amount int64) {
		taken += fmt.Sprint(p.Name(), " ", amount, " ", stat)
	})
	ana := room.Join("ana")
	first := ofKind(room, "slime")[0]
	began, farthest := first.Position(), 0.0
	for range 400 {
		room.Tick(1)
		farthest = max(farthest, first.Position().DistanceTo(began))
		expect(t, "near home", first.Position().DistanceTo(vec{X: 400}) <= 41, true)
	}
	expect(t, "wandered", farthest > 5, true)
	stock.Stats.Hurt(first, 20, ana.Player.Entity)
	room.Wait(2 * time.Second)
	expect(t, "after a death", fmt.Sprint(len(ofKind(room, "slime")), len(ofKind(room, "coin"))), "2 1")
	room.Wait(20 * time.Second)
	expect(t, "after the respawn time", len(ofKind(room, "slime")), 3)
	ana.Player.Teleport(ofKind(room, "coin")[0].Position())
	room.Tick(2)
	expect(t, "loot", fmt.Sprint(stock.Stats.Stat(ana.Player, "gold"), len(ofKind(room, "coin"))), "4 0")
	expect(t, "the hooks", fmt.Sprint(spawned, "; ", taken), "4; ana 4 gold")
}

func TestAnNPCChasesAroundWallsAttacksAndReturns(t *testing.T) {
	for _, radius := range []float64{2, 3, 6, 7.5, 12, 15} {
		// The player hides in a cup whose mouth faces away.
		field := newScene(fields{"max_health": 100}).wall(-100, -70, -90, 70).wall(-200, -70, -90, -60).wall(-200, 60, -90, 70)
		room, stock := field.node("Spawner", "TickhallSpawner2D", vec{X: 100}, slimes(fields{"body_radius": radius})).open(t)
		ana := room.Join("ana")
		slime := ofKind(room, "slime")[0]
		room.OnTick(func() { expect(t, "in a wall", room.InWall(slime.Position()), false) })
		within(t, room, time.Second, "noticing", func() bool { return stateOf(slime) == "chase" })
		ana.Player.Teleport(vec{X: -130})
		stock.Stats.Hurt(slime, 5, nil)
		within(t, room, 10*time.Second, "a bite", func() bool { return stock.Stats.Health(ana.Player.Entity) == 99 })
		room.Wait(3 * time.Second)
		expect(t, "one bite a second", stock.Stats.Health(ana.Player.Entity), 96)
		ana.Leave()
		last := slime.Position()
		within(t, room, 10*time.Second, "coming home", func() bool {
			expect(t, "on foot", slime.Position().DistanceTo(last) < 7, true)
			last = slime.Position()
			return stateOf(slime) == "wander"
		})
		expect(t, "home and healed", fmt.Sprint(last.DistanceTo(vec{X: 100}) <= 40, stock.Stats.Health(slime)), "true 20")
	}
}

func TestAnNPCGivesUpAtItsLeashAndSeesNothingThroughWalls(t *testing.T) {
	room, _ := newScene(nil).wall(40, -200, 50, 200).node("Spawner", "TickhallSpawner2D", vec{X: 110}, slimes(fields{"leash": 200})).open(t)
	ana := room.Join("ana")
	slime := ofKind(room, "slime")[0]
	room.Wait(3 * time.Second)
	expect(t, "behind a wall", stateOf(slime), "wander")
	ana.Player.Teleport(vec{X: 200})
	within(t, room, time.Second, "noticing", func() bool { return stateOf(slime) == "chase" })
	ana.Hold(gametest.Input{Direction: east})
	within(t, room, 3*time.Second, "giving up", func() bool { return stateOf(slime) == "return" })
}

func TestAnNPCFindsTheWayThroughADoorThatOpens(t *testing.T) {
	field := newScene(fields{"max_health": 100}).wall(90, -900, 110, 90).wall(90, 110, 110, 900)
	field.node("Door", "TickhallDoor", vec{X: 100, Y: 100}, fields{"automatic": false})
	room, stock := field.node("Spawner", "TickhallSpawner2D", vec{X: 200}, slimes(nil)).open(t)
	ana := room.Join("ana")
	ana.Player.Teleport(vec{X: 300})
	within(t, room, time.Second, "noticing", func() bool { return stateOf(ofKind(room, "slime")[0]) == "chase" })
	ana.Player.Teleport(vec{})
	room.Wait(time.Second)
	expect(t, "opening", stock.Doors.SetOpen("Door", true), nil)
	within(t, room, 6*time.Second, "a bite", func() bool { return stock.Stats.Health(ana.Player.Entity) < 100 })
}

// mazeCell is the pitch of the maze's corridors, which are 32 px wide.
const mazeCell = 48

// maze carves a seeded maze with some loops, whose cells' centres are at multiples of mazeCell.
func maze(field *scene, side int, random *rand.Rand) {
	open, seen := map[[2]int]bool{}, map[[2]int]bool{}
	var carve func(x, y int)
	carve = func(x, y int) {
		seen[[2]int{x, y}] = true
		for _, i := range random.Perm(4) {
			dx, dy := []int{1, -1, 0, 0}[i], []int{0, 0, 1, -1}[i]
			if next := [2]int{x + dx, y + dy}; min(next[0], next[1]) >= 0 && max(next[0], next[1]) < side && (!seen[next] || random.IntN(10) == 0) {
				if open[[2]int{2*x + dx, 2*y + dy}] = true; !seen[next] {
					carve(next[0], next[1])
				}
			}
		}
	}
	carve(0, 0)
	for x := -1; x < 2*side; x++ {
		for y := -1; y < 2*side; y++ {
			if (x|y)&1 == 1 && !open[[2]int{x, y}] {
				cx, cy, w, h := float64(x)*mazeCell/2, float64(y)*mazeCell/2, float64(16-x&1*8), float64(16-y&1*8)
				field.wall(cx-w, cy-h, cx+w, cy+h)
			}
		}
	}
}

// hunt has 50 players run about a maze, each with NPCs after them.
type hunt struct {
	*gametest.Room
	players []*gametest.Client
	random  *rand.Rand
	stock   *rules.Stock
}

func newHunt(t testing.TB, npcs int) *hunt {
	t.Helper()
	const players, side = 50, 40
	h := &hunt{random: rand.New(rand.NewPCG(5, 6))}
	field := newScene(fields{"max_health": 1_000_000_000})
	maze(field, side, h.random)
	var starts []vec
	for i := range players {
		starts = append(starts, vec{X: float64(h.random.IntN(side)), Y: float64(h.random.IntN(side))}.Scale(mazeCell))
		field.node(fmt.Sprint("Spawner", i), "TickhallSpawner2D", starts[i], slimes(fields{"cap": npcs / players, "wander_radius": 10, "leash": 3000, "speed": 80}))
	}
	h.Room, h.stock = field.open(t)
	for i := range players {
		h.players = append(h.players, h.Join(fmt.Sprint("player", i)))
		h.players[i].Player.Teleport(starts[i])
	}
	h.Tick(10)
	return h
}

func (h *hunt) run() {
	for _, player := range h.players {
		if h.random.IntN(8) == 0 {
			player.Hold(gametest.Input{Direction: []vec{east, west, {Y: 1}, {Y: -1}}[h.random.IntN(4)]})
		}
	}
	h.Tick(1)
}

func (h *hunt) chasingShare() float64 {
	all, chasing := ofKind(h.Room, "slime"), 0
	for _, slime := range all {
		if stateOf(slime) == "chase" {
			chasing++
		}
	}
	return float64(chasing) / float64(len(all))
}

func TestNPCsCatchPlayersWhoRanOffThroughAMaze(t *testing.T) {
	h := newHunt(t, 50)
	for range 200 {
		h.run()
	}
	for _, player := range h.players {
		player.Hold(gametest.Input{})
	}
	h.Wait(15 * time.Second)
	for _, slime := range ofKind(h.Room, "slime") {
		if len(h.PlayersNear(slime.Position(), 20)) == 0 {
			t.Errorf("the slime at %v is in the state %s, with no player in reach", slime.Position(), stateOf(slime))
		}
	}
}

// BenchmarkChase times whole ticks, with the snapshots and the test clients' decoding of them.
func BenchmarkChase(b *testing.B) {
	for _, npcs := range []int{500, 5000} {
		b.Run(fmt.Sprint(npcs), func(b *testing.B) {
			h := newHunt(b, npcs)
			for b.Loop() {
				h.run()
			}
			b.ReportMetric(100*h.chasingShare(), "%chasing")
		})
	}
}

// BenchmarkNoWay reports the longest tick of an NPC on a long leash, whose prey is walled off.
func BenchmarkNoWay(b *testing.B) {
	var longest time.Duration
	for b.Loop() {
		field := newScene(nil).wall(90, -9000, 110, 9000)
		room, _ := field.node("Spawner", "TickhallSpawner2D", vec{X: 200}, slimes(fields{"leash": 3000})).open(b)
		ana := room.Join("ana")
		ana.Player.Teleport(vec{X: 250})
		room.Wait(time.Second)
		ana.Player.Teleport(vec{})
		for range 40 {
			began := time.Now()
			room.Tick(1)
			longest = max(longest, time.Since(began))
		}
	}
	b.ReportMetric(longest.Seconds()*1000, "ms/longest-tick")
}
