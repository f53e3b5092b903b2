package rules

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules/internal/nav"
)

// Spawner is a TickhallSpawner node: it keeps some NPCs of one kind alive
// around a point. Lengths are in pixels or metres.
type Spawner struct {
	_ [0]func() // No caller can use ==, so a later field may be a list or a function.

	// Kind is the kind of the NPCs' entities, and Position their home.
	Kind     string
	Position gameserver.Vec
	// Cap is how many are alive at most. Each is replaced RespawnTime after it dies.
	Cap         int
	RespawnTime time.Duration
	// They wander within WanderRadius, notice players within Sight, and give up
	// a chase when they are Leash from Position. With no Sight they never chase.
	WanderRadius, Sight, Leash float64
	// Speed is that of a chase, and twice that of a wander. BodyRadius must be over zero.
	Speed, BodyRadius float64
	// Health of zero makes them immune.
	Health int64
	// Ability, unless nil, is how they attack.
	Ability *Ability
	// Each leaves, with LootChance, a drop of LootKind that adds LootAmount to LootStat.
	LootKind, LootStat string
	LootAmount         int64
	LootChance         float64
}

// NPCs runs spawners, whose NPCs wander, chase around walls, attack and return.
// An NPC's property "state" is "wander", "chase", "return" or "dead".
type NPCs struct {
	// Random returns a number from 0 up to 1. A test may put a seeded one here.
	Random func() float64

	room      *gameserver.Room
	health    Health
	abilities *Abilities
	pickups   *Pickups
	all       []*npc
	byEntity  map[*gameserver.Entity]*npc
	routes    *routes
	ticks     int64
	onSpawn   []func(*gameserver.Entity, *Spawner)
}

// activeSpawner is a started spawner, with the route that leads its NPCs home.
type activeSpawner struct {
	Spawner
	home *nav.Route
}

// corpseTime lets clients play a death before the entity goes.
const corpseTime = time.Second

// AddNPCs starts the level's spawners. With nil pickups there is no loot.
func AddNPCs(room *gameserver.Room, health Health, abilities *Abilities, pickups *Pickups) *NPCs {
	n := &NPCs{
		Random: rand.Float64,
		room:   room, health: health, abilities: abilities, pickups: pickups,
		byEntity: map[*gameserver.Entity]*npc{}, routes: newRoutes(room),
	}
	for _, node := range nodesOf(room, "TickhallSpawner") {
		if err := n.AddSpawner(spawnerFrom(node)); err != nil {
			room.Log().Warn("a spawner is left out", "node", node.Path, "error", err)
		}
	}
	abilities.OnHit(func(hit Hit) {
		if victim := n.byEntity[hit.Target]; victim != nil && hit.Ability.Damage > 0 {
			victim.provoke(hit.Attacker.Player())
		}
	})
	room.OnTick(n.tick)
	return n
}

func spawnerFrom(node *gameserver.Node) Spawner {
	values := node.Values
	spawner := Spawner{
		Kind: text(values, "kind", ""), Position: node.Position,
		Cap: int(number(values, "cap", 1)), RespawnTime: seconds(values, "respawn_time", 10),
		WanderRadius: values.Float("wander_radius"), Sight: values.Float("sight"), Leash: values.Float("leash"),
		Speed: values.Float("speed"), BodyRadius: values.Float("body_radius"), Health: int64(values.Float("health")),
		LootKind: text(values, "loot_kind", ""), LootStat: text(values, "loot_stat", "gold"),
		LootAmount: int64(number(values, "loot_amount", 1)), LootChance: number(values, "loot_chance", 1),
	}
	if ability, ok := abilityFrom(values["ability"]); ok {
		spawner.Ability = &ability
	}
	return spawner
}

// AddSpawner starts a spawner. Its first NPCs appear in the next tick. It fails
// on a bad kind or ability, a cap over 10,000, no body radius, or a position inside a wall.
func (n *NPCs) AddSpawner(spawner Spawner) error {
	const mostAlive = 10_000
	switch {
	case !gameserver.IsName(spawner.Kind) || spawner.LootKind != "" && !gameserver.IsName(spawner.LootKind):
		return errors.New("a spawner's kind and loot kind need 1 to 64 bytes, and must not start with @")
	case spawner.Cap > mostAlive || !(spawner.BodyRadius > 0):
		return errors.New("a spawner needs a cap of at most 10000, and a body radius over 0")
	case n.room.InWall(spawner.Position):
		return errors.New("the spawner is inside a wall; move it")
	case spawner.Ability != nil:
		if err := spawner.Ability.check(); err != nil {
			return err
		}
	}
	s := &activeSpawner{Spawner: spawner, home: n.routes.toPlace(spawner.Position, spawner.BodyRadius, 2*detour*spawner.Leash)}
	for range spawner.Cap {
		n.room.After(0, func() { n.spawn(s) })
	}
	return nil
}

// OnSpawn runs for each new NPC. Do not change the spawner.
func (n *NPCs) OnSpawn(hook func(npc *gameserver.Entity, from *Spawner)) {
	n.onSpawn = append(n.onSpawn, hook)
}

func (n *NPCs) spawn(s *activeSpawner) {
	e := n.room.Spawn(s.Kind, n.room.Slide(s.Position, n.scatter(s.WanderRadius), s.BodyRadius))
	fresh := &npc{Entity: e, npcs: n, spawner: s, goal: e.Position()}
	fresh.enter(wandering)
	n.all, n.byEntity[e] = append(n.all, fresh), fresh
	if s.Health > 0 {
		n.health.SetMaxHealth(e, s.Health)
		n.abilities.AddTarget(e, s.BodyRadius)
	}
	for _, hook := range n.onSpawn {
		hook(e, &s.Spawner)
	}
}

// scatter returns a random offset on the ground, within a radius.
func (n *NPCs) scatter(radius float64) gameserver.Vec {
	sin, cos := math.Sincos(2 * math.Pi * n.Random())
	distance := radius * math.Sqrt(n.Random())
	if n.room.Level().Dimensions == 3 {
		return gameserver.Vec{X: cos * distance, Z: sin * distance}
	}
	return gameserver.Vec{X: cos * distance, Y: sin * distance}
}

func (n *NPCs) tick() {
	if len(n.all) == 0 {
		return
	}
	n.ticks++
	n.routes.update()
	n.all = slices.DeleteFunc(n.all, func(c *npc) bool {
		if n.health.IsAlive(c.Entity) {
			c.act(n.ticks)
			return false
		}
		n.bury(c)
		return true
	})
}

// bury also serves an NPC that game code removed, which leaves no loot.
func (n *NPCs) bury(c *npc) {
	s := c.spawner
	delete(n.byEntity, c.Entity)
	n.room.After(s.RespawnTime, func() { n.spawn(s) })
	if c.IsRemoved() {
		return
	}
	c.enter(dead)
	c.stand()
	n.room.After(corpseTime, c.Remove)
	if n.pickups != nil && s.LootKind != "" && n.Random() < s.LootChance {
		n.pickups.Drop(s.LootKind, c.Position(), s.LootStat, s.LootAmount)
	}
}
