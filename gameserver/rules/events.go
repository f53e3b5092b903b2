package rules

import "github.com/tickhall/tickhall/gameserver"

// castEvent is the value of the event "cast". Target is an entity's id, or zero.
type castEvent struct {
	Ability string
	Aim     gameserver.Vec
	Target  int64
}

// hurtEvent is the value of the event "hurt". By is an entity's id, or zero.
type hurtEvent struct{ Amount, By int64 }

// emitCast tells all but the attacker. Whoever cannot see the aim or the target
// gets only the direction. The target may be nil.
func emitCast(attacker *gameserver.Entity, ability *Ability, aim gameserver.Vec, target *gameserver.Entity) {
	room := attacker.Room()
	view, unseen := room.Level().ViewDistance, false
	others := func(p *gameserver.Player) bool { return p.Entity != attacker }
	sees := func(p *gameserver.Player) bool {
		gap := aim.Sub(p.Position())
		return gap.Dot(gap) <= view*view && (target == nil || p.Sees(target))
	}
	attacker.EmitIf("cast", castEvent{ability.Name, aim, idOf(target)}, func(p *gameserver.Player) bool {
		seen := sees(p)
		unseen = unseen || !seen
		return seen && others(p)
	})
	if unseen {
		ahead := attacker.Position().Add(aim.Sub(attacker.Position()).Normalized().Scale(bodyRadius(room)))
		attacker.EmitIf("cast", castEvent{ability.Name, ahead, 0}, func(p *gameserver.Player) bool { return !sees(p) && others(p) })
	}
}

// emitHurt names the cause only to those who see it. By may be nil.
func emitHurt(target *gameserver.Entity, amount int64, by *gameserver.Entity) {
	if by == nil {
		target.Emit("hurt", hurtEvent{amount, 0})
		return
	}
	unseen := false
	target.EmitIf("hurt", hurtEvent{amount, by.ID()}, func(p *gameserver.Player) bool {
		seen := p.Sees(by)
		unseen = unseen || !seen
		return seen
	})
	if unseen {
		target.EmitIf("hurt", hurtEvent{amount, 0}, func(p *gameserver.Player) bool { return !p.Sees(by) })
	}
}

func idOf(e *gameserver.Entity) int64 {
	if e == nil {
		return 0
	}
	return e.ID()
}
