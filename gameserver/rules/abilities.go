package rules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// Abilities answers the request "ability.use", and judges each use by what the
// attacker saw. Change its fields in the game function.
type Abilities struct {
	// RewindLimit is how old a stamp may be, at most 1.5 s. Zero turns rewinding off.
	RewindLimit time.Duration
	// PlayersHurtPlayers is for the stock CanHit.
	PlayersHurtPlayers bool
	// CanHit says whom an ability may affect. The stock one heals allies and hurts the rest.
	CanHit func(attacker, target *gameserver.Entity, ability *Ability) bool
	// Allow, unless nil, may refuse a use with an error for the player. It runs
	// after every other check, so it is the place to charge mana.
	Allow func(p *gameserver.Player, ability *Ability) error
	// Random returns a number from 0 up to 1.
	Random func() float64

	room    *gameserver.Room
	health  Health
	known   map[string]*Ability
	targets []target
	casters perPlayer[caster]
	// shots are the projectiles of NPCs. A player's are in their caster.
	shots []*shot
	onHit []func(Hit)
}

// Use is the value of the request "ability.use".
type Use struct {
	Ability string `validate:"required"`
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

// Hit is an ability reaching a target, just before the damage.
type Hit struct {
	Ability          *Ability
	Attacker, Target *gameserver.Entity
	// Seen is where the attacker saw the target.
	Seen gameserver.Vec
}

type target struct {
	*gameserver.Entity
	radius float64
}

type caster struct {
	lastAction, busyUntil time.Time
	trail                 trail
	shots                 []*shot
}

// castEvent is the value of the event "cast".
type castEvent struct {
	Ability string
	Aim     gameserver.Vec
	Target  int64
}

// AddAbilities gives players the abilities of the level's TickhallRules.
func AddAbilities(room *gameserver.Room, health Health) *Abilities {
	settings := settingsOf(room)
	a := &Abilities{
		RewindLimit: seconds(settings, "rewind_limit", 0.6), PlayersHurtPlayers: flag(settings, "players_hurt_players", false),
		Random: rand.Float64,
		room:   room, health: health, known: map[string]*Ability{}, casters: newPerPlayer[caster](room),
	}
	a.CanHit = a.stockCanHit
	listed, _ := settings["abilities"].([]any)
	for _, value := range listed {
		if ability, ok := abilityFrom(value); ok {
			if err := a.Define(ability); err != nil {
				room.Log().Warn("an ability is left out", "error", err)
			}
		}
	}
	gameserver.Listen(room, "ability.use", a.use)
	room.OnJoin(func(p *gameserver.Player) {
		a.AddTarget(p.Entity, bodyRadius(room))
		if len(a.known) > 0 {
			cooldownsOf(p)
		}
	})
	room.OnTick(func() {
		a.targets = slices.DeleteFunc(a.targets, func(t target) bool { return t.IsRemoved() })
		a.fly(&a.shots, room.Now())
	})
	return a
}

// Define gives every player an ability, in place of any of the same name.
func (a *Abilities) Define(ability Ability) error {
	if err := ability.check(); err != nil {
		return err
	}
	if len(a.known) == 0 {
		a.room.OnStep(a.step)
	}
	a.known[ability.Name] = &ability
	return nil
}

// AddTarget lets abilities hit an entity, as a ball of this radius. Players and stock NPCs are added already.
func (a *Abilities) AddTarget(e *gameserver.Entity, radius float64) {
	a.targets = append(a.targets, target{e, radius})
}

// OnHit runs for each hit, before its damage.
func (a *Abilities) OnHit(hook func(Hit)) { a.onHit = append(a.onHit, hook) }

func (a *Abilities) stockCanHit(attacker, target *gameserver.Entity, ability *Ability) bool {
	allies := (attacker.Player() == nil) == (target.Player() == nil)
	if ability.Damage < 0 {
		return allies
	}
	return attacker != target && (!allies || a.PlayersHurtPlayers && target.Player() != nil)
}

func (a *Abilities) step(p *gameserver.Player, at time.Time) {
	caster := a.casters.of(p)
	caster.trail.add(at, p.Position())
	a.fly(&caster.shots, at)
}

// cooldownsOf holds, in Unix microseconds, when each ability is ready. It is
// saved, so that leaving and joining beats no cooldown.
func cooldownsOf(p *gameserver.Player) map[string]int64 {
	cooldowns := gameserver.Saved(p, "cooldowns", map[string]int64{})
	if *cooldowns == nil {
		*cooldowns = map[string]int64{}
	}
	return *cooldowns
}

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
	p.EmitToOthers("cast", castEvent{ability.Name, use.Aim, use.Target})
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

// Cast has an NPC, or any entity that the server drives, use an ability on a
// target. Nothing is rewound, and the caller keeps the cooldown. An attack on a
// player hits only players.
func (a *Abilities) Cast(attacker *gameserver.Entity, ability *Ability, target *gameserver.Entity) {
	aim := target.Position()
	attacker.Emit("cast", castEvent{ability.Name, aim, target.ID()})
	a.at(a.room.Now().Add(ability.CastTime), attacker, func() {
		now := a.room.Now()
		a.land(cast{
			ability: ability, attacker: attacker, from: attacker.Position(), aim: aim, target: target.ID(), moment: Moment{now, now, now},
			playersOnly: attacker.Player() == nil && target.Player() != nil && ability.Damage >= 0,
		})
	})
}

// at lands a cast at a time, or at once if latency has used up the wait. Death cuts it short.
func (a *Abilities) at(when time.Time, attacker *gameserver.Entity, land func()) {
	if !when.After(a.room.Now()) {
		land()
		return
	}
	a.room.After(when.Sub(a.room.Now()), func() {
		if a.health.IsAlive(attacker) && !attacker.IsHidden() {
			land()
		}
	})
}
