package rules

import (
	"fmt"
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// Use is the value of the request "ability.use".
type Use struct {
	// Ability is the ability's name.
	Ability string `validate:"required"`
	// Stamp says when. A zero Stamp counts as the oldest time that is accepted.
	Stamp
	// Aim is the point aimed at, and Target the id of a targeted ability's entity.
	Aim    gameserver.Vec
	Target int64
	// Shot is the client's own number for a projectile. It comes back as the
	// private property "shot", so the client can match the one that it predicts.
	Shot int64
}

// farthestAim is past any level's edge, and keeps infinity out of the event that others get.
const farthestAim = 1e9

type caster struct {
	lastAction, busyUntil time.Time
	trail                 trail
	shots                 []*shot
}

func (a *Abilities) step(p *gameserver.Player, at time.Time) {
	caster := a.casters.of(p)
	caster.trail.add(at, p.Position())
	a.fly(&caster.shots, at)
}

// cooldownsOf holds, in Unix microseconds, when each ability is ready. It is
// saved, so that leaving and joining beats no cooldown.
func cooldownsOf(p *gameserver.Player) map[string]int64 { return savedMap[int64](p, "cooldowns") }

func (a *Abilities) use(p *gameserver.Player, use Use) error {
	ability, caster, now := a.known[use.Ability], a.casters.of(p), a.room.Now()
	if ability == nil {
		return gameserver.Fail("unknown_ability", "this level has no such ability; add it to the TickhallRules node and export again")
	}
	if p.IsHidden() || !a.health.IsAlive(p.Entity) {
		return gameserver.Fail("cannot_act", "you cannot act while dead or loading")
	}
	if a.room.Level().Dimensions == 2 {
		use.Aim.Z = 0
	}
	if use.Aim.Length() > farthestAim {
		return gameserver.Fail("bad_request", "the aim is outside the world; give a point in the level")
	}
	ready := latest(time.UnixMicro(cooldownsOf(p)[ability.Name]), caster.busyUntil)
	if ready.After(now) {
		return gameserver.Fail("on_cooldown", fmt.Sprintf("%s is ready in %.2f s", ability.Name, ready.Sub(now).Seconds()))
	}
	moment := use.Believe(now, latest(caster.lastAction, ready), a.rewindLimit())
	if err := a.checkReach(a.castOf(p, ability, use, moment)); err != nil {
		return err
	}
	if a.Allow != nil {
		if err := a.Allow(p, ability); err != nil {
			return err
		}
	}
	caster.lastAction, caster.busyUntil = moment.At, moment.At.Add(ability.CastTime)
	cooldownsOf(p)[ability.Name] = moment.At.Add(max(ability.Cooldown, gameserver.TickInterval)).UnixMicro()
	emitCast(p.Entity, ability, use.Aim, a.room.Entity(use.Target))
	a.at(caster.busyUntil, p.Entity, func() { a.land(a.castOf(p, ability, use, moment.after(ability.CastTime))) })
	return nil
}

// rewindLimit stays inside the 2 s for which entities keep their paths.
func (a *Abilities) rewindLimit() time.Duration {
	return min(max(a.RewindLimit, 0), 1500*time.Millisecond)
}

func (a *Abilities) castOf(p *gameserver.Player, ability *Ability, use Use, moment Moment) cast {
	return cast{
		ability: ability, attacker: p.Entity, from: a.casters.of(p).trail.placeAt(p, moment.At),
		aim: use.Aim, target: use.Target, shot: use.Shot, moment: moment, rewound: a.RewindLimit > 0,
	}
}
