package script

import (
	"math"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
)

// abilityValues is a TickhallAbility, in that resource's units.
type abilityValues struct {
	Name, Form                                       string
	Damage                                           int64
	CastTime, MaxRange, FadeBand, Radius, Arc, Speed float64
}

// addSyncedCombat lets the stock abilities hit nodes that have a TickhallSync, and lets those nodes use them.
func addSyncedCombat(b *bodies) {
	withRule(b.Session, "AddAbilities", func(abilities *rules.Abilities) {
		b.OnCatchUp(func() { b.addTargets(abilities) })
		b.Serve("cast", func(attacker *gameserver.Entity, a abilityValues, target *gameserver.Entity) {
			if attacker != nil && target != nil {
				abilities.Cast(attacker, &rules.Ability{
					Name: a.Name, Form: rules.Form(a.Form), Damage: a.Damage, CastTime: time.Duration(a.CastTime * float64(time.Second)),
					MaxRange: a.MaxRange, FadeBand: a.FadeBand, Radius: a.Radius, Arc: a.Arc * math.Pi / 180, Speed: a.Speed,
				}, target)
			}
		})
	}, "cast")
	if b.stats == nil {
		return
	}
	// After the script's own hooks, so that the amount is final.
	b.OnOpen(func() {
		b.stats.OnHurt(func(blow *rules.Blow) {
			if amount := min(blow.Amount, b.stats.Health(blow.Target)); amount > 0 {
				b.Tell("sync_hurt", blow.Target, amount, blow.By)
			}
		})
		b.stats.OnDeath(func(victim, killer *gameserver.Entity) { b.Tell("sync_died", victim, killer) })
	})
}

// addTargets looks again in each tick, since a script may give a node health at any time.
func (b *bodies) addTargets(abilities *rules.Abilities) {
	for _, each := range b.all {
		if state := each.synced; state != nil && !state.isTarget && b.isMortal(each.Entity) {
			state.isTarget = true
			abilities.AddTarget(each.Entity, state.radius)
		}
	}
}
