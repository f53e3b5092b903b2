package rules

import (
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules/internal/nav"
)

type npcState string

const (
	wandering npcState = "wander"
	chasing   npcState = "chase"
	returning npcState = "return"
	dead      npcState = "dead"
)

const (
	// An NPC looks around once in lookTicks. They take turns, so ticks cost alike.
	lookTicks = 5
	// An NPC that has made no headway for patienceTicks gives up what it is doing.
	patienceTicks = 60
	// After it catches on a corner, an NPC follows the route for detourTicks, whatever it sees.
	detourTicks = 20
)

// npc is one NPC's mind.
type npc struct {
	*gameserver.Entity
	npcs    *NPCs
	spawner *activeSpawner
	state   npcState

	goal gameserver.Vec
	prey *gameserver.Player
	// inSight says that the straight way to the prey, or home, was clear at the last look.
	inSight bool
	// blocked counts ticks with no headway, and detouring the ticks of detour that are left.
	blocked, detouring int
	restUntil, readyAt time.Time
}

func (c *npc) enter(state npcState) {
	c.state, c.blocked, c.inSight, c.restUntil = state, 0, false, time.Time{}
	if state != chasing {
		c.prey = nil
	}
	c.Set("state", string(state))
}

// provoke turns a wandering NPC on whoever hit it. One on its way home lets it go.
func (c *npc) provoke(attacker *gameserver.Player) {
	if attacker != nil && c.state == wandering && c.spawner.Sight > 0 {
		c.enter(chasing)
		c.prey = attacker
	}
}

func (c *npc) act(tick int64) {
	looks := (tick+c.ID())%lookTicks == 0
	switch c.state {
	case chasing:
		c.chase(looks)
	case returning:
		c.goHome(looks)
	default:
		c.wander()
		if looks && c.spawner.Sight > 0 {
			c.provoke(c.spot())
		}
	}
}

func (c *npc) spot() *gameserver.Player {
	for _, p := range c.Room().PlayersNear(c.Position(), c.spawner.Sight) {
		if c.npcs.health.IsAlive(p.Entity) && c.Room().LineOfSight(c.Position(), p.Position()) {
			return p
		}
	}
	return nil
}

func (c *npc) wander() {
	now := c.Room().Now()
	switch {
	case now.Before(c.restUntil):
	case c.blocked == 0 && c.Position().DistanceTo(c.goal) > c.spawner.BodyRadius/4:
		c.walk(c.goal, c.spawner.Speed/2)
	default:
		c.stand()
		c.blocked, c.goal = 0, c.spawner.Position.Add(c.npcs.scatter(c.spawner.WanderRadius))
		c.restUntil = now.Add(time.Duration((1 + 2*c.npcs.Random()) * float64(time.Second)))
	}
}

func (c *npc) chase(looks bool) {
	room, spawner, prey := c.Room(), c.spawner, c.prey
	if prey.IsHidden() || !c.npcs.health.IsAlive(prey.Entity) || c.blocked > patienceTicks || c.Position().DistanceTo(spawner.Position) > spawner.Leash {
		c.enter(returning)
		c.stand()
		return
	}
	if looks {
		c.inSight = room.LineOfSight(c.Position(), prey.Position())
	}
	// Closing in past the edge of its range keeps a blow from landing in the fading band.
	reach := spawner.BodyRadius + bodyRadius(room)
	if spawner.Ability != nil {
		reach = max(reach, 0.8*spawner.Ability.MaxRange)
	}
	switch {
	case room.Now().Before(c.restUntil):
	case c.inSight && c.Position().DistanceTo(prey.Position()) <= reach:
		c.stand()
		c.attack()
	default:
		c.approach(prey.Position(), func() *nav.Route { return c.npcs.routes.toPlayer(prey, spawner.BodyRadius, detour*spawner.Leash) })
	}
}

func (c *npc) attack() {
	ability, now := c.spawner.Ability, c.Room().Now()
	if ability != nil && !now.Before(c.readyAt) {
		c.restUntil, c.readyAt = now.Add(ability.CastTime), now.Add(max(ability.CastTime, ability.Cooldown))
		c.npcs.abilities.Cast(c.Entity, ability, c.prey.Entity)
	}
}

func (c *npc) goHome(looks bool) {
	spawner := c.spawner
	if looks {
		c.inSight = c.Room().LineOfSight(c.Position(), spawner.Position)
	}
	if c.blocked > patienceTicks {
		c.Teleport(spawner.Position)
		c.inSight = true
	}
	if !c.inSight || c.Position().DistanceTo(spawner.Position) > max(spawner.WanderRadius, 2*spawner.BodyRadius) {
		c.approach(spawner.Position, func() *nav.Route { return spawner.home })
		return
	}
	c.enter(wandering)
	c.stand()
	c.goal = c.Position()
	c.npcs.health.Hurt(c.Entity, -spawner.Health, nil)
}

// approach goes straight while it can, and asks for a route only when it cannot.
func (c *npc) approach(goal gameserver.Vec, route func() *nav.Route) {
	if c.Room().Level().Dimensions == 3 {
		goal.Y = c.Position().Y
	} else if !c.inSight || c.detouring > 0 {
		c.detouring = max(c.detouring-1, 0)
		var outcome nav.Outcome
		if goal, outcome = route().Next(c.Position()); outcome != nav.Found {
			if outcome == nav.NoWay {
				c.blocked++
			}
			c.stand()
			return
		}
	}
	if c.walk(goal, c.spawner.Speed); c.blocked > 0 {
		c.detouring = detourTicks
	}
}

func (c *npc) walk(goal gameserver.Vec, speed float64) {
	from, seconds := c.Position(), gameserver.TickInterval.Seconds()
	length := min(speed*seconds, from.DistanceTo(goal))
	to := c.Room().Slide(from, goal.Sub(from).Normalized().Scale(length), c.spawner.BodyRadius)
	c.MoveTo(to, to.Sub(from).Scale(1/seconds))
	if from.DistanceTo(to) > length/3 {
		c.blocked = 0
	} else {
		c.blocked++
	}
}

func (c *npc) stand() { c.MoveTo(c.Position(), gameserver.Vec{}) }
