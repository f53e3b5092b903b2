package rules

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// Abilities answers the request "ability.use", and judges each use by what the
// attacker saw.
type Abilities struct {
	// RewindLimit is how far back lag compensation goes, at most 1.5 s. Zero turns it off.
	RewindLimit time.Duration
	// PlayersHurtPlayers has the stock CanHit let one player hurt another.
	PlayersHurtPlayers bool
	// CanHit says whom an ability may affect. The stock one heals allies and hurts the rest.
	CanHit func(attacker, target *gameserver.Entity, ability *Ability) bool
	// Allow, unless nil, may refuse a use with an error for the player. It runs
	// after every other check, so it is the place to charge mana.
	Allow func(p *gameserver.Player, ability *Ability) error
	// Random returns a number from 0 up to 1. A test may put a seeded one here.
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

// Hit is an ability reaching a target, just before the damage.
type Hit struct {
	// Ability is shared by all its hits, so do not change it.
	Ability *Ability
	// Attacker used it on Target.
	Attacker, Target *gameserver.Entity
	// Seen is where the attacker saw the target.
	Seen gameserver.Vec
}

type target struct {
	*gameserver.Entity
	radius float64
}

// AddAbilities gives players the abilities of the level's TickhallRules.
func AddAbilities(room *gameserver.Room, health Health) *Abilities {
	settings := settingsOf(room)
	a := &Abilities{
		RewindLimit: seconds(settings, "rewind_limit", 0.6), PlayersHurtPlayers: flag(settings, "players_hurt_players", false),
		Random: rand.Float64,
		room:   room, health: health, known: map[string]*Ability{}, casters: newPerPlayer[caster](room),
	}
	gameserver.Provide(room, a)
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

// Define gives every player an ability, in place of any of the same name. It fails
// on a bad name or form, and on a projectile with no speed.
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

// Cast has an NPC, or any entity that the server drives, use an ability on a
// target. Nothing is rewound, and the caller keeps the cooldown. An attack on a
// player hits only players.
func (a *Abilities) Cast(attacker *gameserver.Entity, ability *Ability, target *gameserver.Entity) {
	aim := target.Position()
	emitCast(attacker, ability, aim, target)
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
