package rules

import (
	"math"
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

type vitals struct {
	health, most int64
	// dying is set while the death hooks run, which may still change the victim's numbers.
	dying bool
	// revival ends a player's death, and reviving is set while the hooks of that run.
	revival  *gameserver.Timer
	reviving bool
	// saved is the health that a player brought at joinedAt, which may be over the level's maximum.
	saved    int64
	joinedAt time.Time
}

// Blow is damage that is about to be done.
type Blow struct {
	// Target is hurt by By, which is nil when no entity is the cause, as with a trap.
	Target, By *gameserver.Entity
	// Amount is the one field that a hook may change. A negative one heals.
	Amount int64
}

// OnHurt runs before each blow. It may change the amount, as armour would.
func (s *Stats) OnHurt(hook func(*Blow)) { s.onHurt = append(s.onHurt, hook) }

// OnDeath runs when an entity's health reaches zero. The killer may be nil.
func (s *Stats) OnDeath(hook func(victim, killer *gameserver.Entity)) {
	s.onDeath = append(s.onDeath, hook)
}

// OnRevive runs after [Stats.Revive], which also ends each death of a player. It may move them to a spawn point of its choice.
func (s *Stats) OnRevive(hook func(*gameserver.Player)) { s.onRevive = append(s.onRevive, hook) }

// Revive starts a player afresh, dead or alive: at a spawn point, with full health, and not frozen.
// It does nothing to a player who has no health.
func (s *Stats) Revive(p *gameserver.Player) {
	v := s.vitals[p.Entity]
	if v == nil || v.reviving {
		return
	}
	if v.revival != nil {
		v.revival.Stop()
	}
	p.Respawn("")
	p.SetFrozen(false)
	s.setHealth(p.Entity, v.most)
	v.reviving = true
	for _, hook := range s.onRevive {
		hook(p)
	}
	v.reviving = false
}

// SetMaxHealth makes an entity mortal, at full health. See also [Stats.ChangeMaxHealth].
func (s *Stats) SetMaxHealth(e *gameserver.Entity, health int64) {
	if e.IsRemoved() {
		return
	}
	health = max(health, 1)
	if s.vitals[e] == nil {
		s.vitals[e] = &vitals{}
	}
	s.vitals[e].most, s.vitals[e].joinedAt = health, time.Time{}
	e.Set("max_health", health)
	s.setHealth(e, health)
}

// ChangeMaxHealth sets an entity's maximum health and heals nothing: health only drops
// to a lower maximum. An entity with no health yet becomes mortal, at full health.
// The maximum is not saved, so call it in a join hook too. There, a player gets back their saved health.
func (s *Stats) ChangeMaxHealth(e *gameserver.Entity, maxHealth int64) {
	maxHealth = max(maxHealth, 1)
	switch v := s.vitals[e]; {
	case e.IsRemoved():
	case v == nil && e.Player() != nil:
		s.restoreHealth(e.Player(), maxHealth)
	case v == nil:
		s.SetMaxHealth(e, maxHealth)
	default:
		health := v.health
		if v.joinedAt.Equal(s.room.Now()) && health == min(v.saved, v.most) {
			health = v.saved
		}
		v.most = maxHealth
		e.Set("max_health", maxHealth)
		s.setHealth(e, min(health, maxHealth))
	}
}

// Health returns an entity's health, which is zero if it is dead or has none.
func (s *Stats) Health(e *gameserver.Entity) int64 {
	if v := s.vitals[e]; v != nil {
		return v.health
	}
	return 0
}

// IsMortal reports whether an entity has health at all.
func (s *Stats) IsMortal(e *gameserver.Entity) bool { return s.vitals[e] != nil }

// IsAlive reports whether an entity is in the world and not dead.
func (s *Stats) IsAlive(e *gameserver.Entity) bool {
	v := s.vitals[e]
	return !e.IsRemoved() && (v == nil || v.health > 0)
}

// Hurt takes health, or gives it if the amount is negative, and emits the event
// "hurt". It does nothing to an entity that is hidden, dead or has no health.
func (s *Stats) Hurt(target *gameserver.Entity, amount int64, by *gameserver.Entity) {
	if len(s.onHurt) > 0 {
		amount = s.adjust(&Blow{Target: target, By: by, Amount: amount})
	}
	v := s.vitals[target]
	if v == nil || v.health == 0 || target.IsHidden() {
		return
	}
	amount = min(max(amount, v.health-v.most, -math.MaxInt64), v.health)
	if amount == 0 {
		return
	}
	s.setHealth(target, v.health-amount)
	emitHurt(target, amount, by)
	if v.health == 0 {
		v.dying = true
		s.die(target, by)
		v.dying = false
	}
}

// adjust returns a blow's amount as the hooks leave it.
func (s *Stats) adjust(blow *Blow) int64 {
	target := blow.Target
	for _, hook := range s.onHurt {
		if s.Health(target) > 0 && !target.IsHidden() {
			hook(blow)
		}
	}
	return blow.Amount
}

func (s *Stats) dying(e *gameserver.Entity) bool { return s.vitals[e] != nil && s.vitals[e].dying }

func (s *Stats) setHealth(e *gameserver.Entity, health int64) {
	s.vitals[e].health = health
	e.Set(healthStat, health)
	if p := e.Player(); p != nil && !s.room.IsMatch() {
		sheetOf(p)[healthStat] = health
	}
}

// restoreHealth gives a player their saved health. Leaving is no way out of a death.
func (s *Stats) restoreHealth(p *gameserver.Player, maxHealth int64) {
	saved, has := sheetOf(p)[healthStat]
	s.SetMaxHealth(p.Entity, maxHealth)
	switch {
	case !has || s.room.IsMatch():
	case saved > 0:
		v := s.vitals[p.Entity]
		v.saved, v.joinedAt = saved, s.room.Now()
		s.setHealth(p.Entity, min(saved, maxHealth))
	case p.ArrivalSpawn() == "":
		p.Respawn("")
	}
}

func (s *Stats) die(victim, killer *gameserver.Entity) {
	if p := victim.Player(); p != nil {
		p.SetFrozen(true)
		s.vitals[victim].revival = s.room.After(s.RespawnTime, func() { s.Revive(p) })
	}
	for _, hook := range s.onDeath {
		hook(victim, killer)
	}
}
