package rules

import (
	"math"
	"slices"

	"github.com/tickhall/tickhall/gameserver"
)

// cast is one use of an ability, at the moment at which it lands.
type cast struct {
	ability      *Ability
	attacker     *gameserver.Entity
	from, aim    gameserver.Vec
	target, shot int64
	moment       Moment
	rewound      bool
	playersOnly  bool
}

// heading is toward the aim. An aim with no direction gets one, or a swing would cover every side.
func (c *cast) heading() gameserver.Vec {
	if heading := c.aim.Sub(c.from).Normalized(); heading.IsFinite() && heading != (gameserver.Vec{}) {
		return heading
	}
	return gameserver.Vec{X: 1}
}

func (c *cast) places(t target) []gameserver.Vec {
	if !c.rewound {
		return []gameserver.Vec{t.Position()}
	}
	return c.moment.Places(t.Entity)
}

// checkReach refuses, before it costs a cooldown, a use that cannot hit.
func (a *Abilities) checkReach(c cast) error {
	switch c.ability.Form {
	case Targeted:
		index := slices.IndexFunc(a.targets, func(t target) bool { return t.ID() == c.target })
		if index < 0 || !a.affects(&c, a.targets[index]) {
			return gameserver.Fail("bad_target", "that is not a target for "+c.ability.Name)
		}
		if chance, _ := a.bestChance(&c, a.targets[index]); chance == 0 {
			return gameserver.Fail("out_of_range", "the target is out of range, or behind a wall")
		}
	case Area:
		if a.chanceAt(&c, c.aim, 0) == 0 {
			return gameserver.Fail("out_of_range", "that place is out of range, or behind a wall")
		}
	default:
	}
	return nil
}

func (a *Abilities) land(c cast) {
	if c.ability.Form == Projectile {
		a.launch(c)
		return
	}
	// An area lands or fails as a whole.
	if c.ability.Form == Area && a.Random() >= a.chanceAt(&c, c.aim, 0) {
		return
	}
	for _, t := range a.candidates(&c, c.from, c.ability.MaxRange+c.ability.FadeBand+c.ability.Radius) {
		if chance, seen := a.bestChance(&c, t); chance > 0 && a.Random() < chance {
			a.hit(&c, t.Entity, seen)
		}
	}
}

func (a *Abilities) affects(c *cast, t target) bool {
	return !t.IsHidden() && a.health.IsAlive(t.Entity) && a.CanHit(c.attacker, t.Entity, c.ability)
}

// candidates returns the targets that the attacker may have seen within reach of a point.
func (a *Abilities) candidates(c *cast, point gameserver.Vec, reach float64) (found []target) {
	if c.playersOnly {
		// The grid keeps a crowd of NPCs from costing each other anything.
		for _, p := range a.room.PlayersNear(point, reach+bodyRadius(a.room)) {
			found = append(found, target{p.Entity, bodyRadius(a.room)})
		}
	} else {
		// Nothing keeps a rewound target from having been anywhere, but this is as far as one can have moved.
		fastest, window := a.room.Level().MaxHorizontalSpeed, (a.rewindLimit() + maxExtrapolation).Seconds()
		for _, t := range a.targets {
			walked := max(fastest, t.Velocity().Length()) * window
			if gap, limit := t.Position().Sub(point), reach+walked+t.radius; gap.Dot(gap) <= limit*limit {
				found = append(found, t)
			}
		}
	}
	return slices.DeleteFunc(found, func(t target) bool { return !a.affects(c, t) })
}

// bestChance takes, of the places where the attacker may have seen a target, the best for the attacker.
func (a *Abilities) bestChance(c *cast, t target) (best float64, seen gameserver.Vec) {
	for _, place := range c.places(t) {
		if chance := a.chanceToHit(c, t, place); chance > best {
			best, seen = chance, place
		}
	}
	return best, seen
}

func (a *Abilities) chanceToHit(c *cast, t target, place gameserver.Vec) float64 {
	switch c.ability.Form {
	case Area:
		if place.DistanceTo(c.aim) <= c.ability.Radius+t.radius && isInReach(a.room, c.aim, place) {
			return 1
		}
	case Targeted:
		if t.ID() == c.target {
			return a.chanceAt(c, place, t.radius)
		}
	default:
		if c.swingCovers(place, t.radius) {
			return a.chanceAt(c, place, t.radius)
		}
	}
	return 0
}

func (a *Abilities) chanceAt(c *cast, place gameserver.Vec, radius float64) float64 {
	chance := c.ability.chance(c.from.DistanceTo(place) - radius)
	if chance > 0 && !isInReach(a.room, c.from, place) {
		return 0
	}
	return chance
}

func (c *cast) swingCovers(place gameserver.Vec, radius float64) bool {
	toward := place.Sub(c.from)
	distance := toward.Length()
	if distance <= radius {
		return true
	}
	off := math.Acos(max(-1, min(1, toward.Normalized().Dot(c.heading()))))
	return off <= c.ability.Arc/2+math.Asin(radius/distance)
}

func (a *Abilities) hit(c *cast, target *gameserver.Entity, seen gameserver.Vec) {
	if c.ability.PullBack && target.Player() == nil {
		// An extrapolated place may lie past a wall.
		if place := target.DrawnAt(c.moment.View, a.room.Now()); !a.room.InWall(place) {
			target.MoveTo(place, gameserver.Vec{})
		}
	}
	for _, hook := range a.onHit {
		hook(Hit{Ability: c.ability, Attacker: c.attacker, Target: target, Seen: seen})
	}
	a.health.Hurt(target, c.ability.Damage, c.attacker)
}
