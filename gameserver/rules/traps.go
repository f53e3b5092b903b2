package rules

import (
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// trapRest is how long traps leave a player alone after a hit, so that one touch is one hit.
const trapRest = 500 * time.Millisecond

// AddTraps makes the level's traps hurt. A touch is judged at the time of the
// player's own step, so it matches what they saw. The player emits the event
// "trapped" with the trap's id. One who has no health goes back to a spawn point.
func AddTraps(room *gameserver.Room, health Health) {
	if len(room.Level().Traps) == 0 {
		return
	}
	safeUntil := newPerPlayer[time.Time](room)
	room.OnStep(func(p *gameserver.Player, at time.Time) {
		safe := safeUntil.of(p)
		if at.Before(*safe) || !health.IsAlive(p.Entity) {
			return
		}
		traps := p.TrapsTouching(at)
		if len(traps) == 0 {
			return
		}
		*safe = at.Add(trapRest)
		p.Emit("trapped", traps[0].ID)
		switch damage := int64(traps[0].Values.Float("damage")); {
		case health.IsMortal(p.Entity):
			health.Hurt(p.Entity, damage, nil)
		case damage > 0:
			p.Respawn("")
		}
	})
}
