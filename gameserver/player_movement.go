package gameserver

import (
	"math"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/fault"
	"github.com/tickhall/tickhall/internal/level"
)

const reported = level.Reported

// SetSpeed sets how fast this player moves, in pixels or metres a second. In a
// reported level, the most that they may report grows or shrinks in proportion.
func (p *Player) SetSpeed(speed float64) { p.mover.SetSpeed(speed) }

// SetJump sets how fast this player leaves the ground in a platformer level.
func (p *Player) SetJump(speed float64) { p.mover.SetJump(speed) }

// SetFrozen stops the player from moving, or lets them again.
func (p *Player) SetFrozen(frozen bool) { p.mover.Freeze(frozen) }

// Push adds to the player's velocity, as a blow or a blast does.
func (p *Player) Push(velocity Vec) { p.mover.Push(p.room.usable(velocity, Vec{})) }

// Respawn teleports the player to the spawn point of a name, or to the next one
// in turn if the name is empty. A level with none uses the origin, or if it is
// reported, leaves the player where they are.
func (p *Player) Respawn(spawn string) {
	r, level := p.room, p.room.Level()
	if spawn != "" {
		if node := level.Node(spawn); node != nil {
			p.teleport(node.Position)
			return
		}
		r.Log().Warn("the level has no spawn point of this name, so another was used", "spawn", spawn)
	}
	if len(level.Spawns) > 0 {
		p.teleport(level.Spawns[r.nextSpawn%len(level.Spawns)].Position)
		r.nextSpawn++
	} else if level.Mode != reported {
		p.teleport(Vec{})
	}
}

func (p *Player) teleport(position Vec) {
	p.mover.Teleport(position)
	p.putAt = new(p.mover.Position())
	p.body.Teleport(*p.putAt, Vec{})
	p.updateShown()
}

func (p *Player) receiveMove(payload []byte, arrived int64) {
	fromFuture, err := p.mover.Receive(payload, arrived)
	if err != nil {
		p.leave(fault.From(err))
	}
	p.askResync = p.askResync || fromFuture
}

// step runs the player's movement for this tick.
func (p *Player) step() {
	// A resting player's steps come in bunches, which would make their projectiles stutter.
	p.mover.SetBusy(p.owned > 0)
	p.mover.Tick(p.onStep)
	p.body.Move(p.mover.Position(), p.mover.Velocity())
	p.body.Turn(p.mover.Rotation())
	p.updateShown()
	p.updateAreas()
	if limit, corrected, found := p.mover.TakeViolation(); found {
		p.logViolation(limit, corrected)
	}
	if p.mover.TakeRespawn() {
		p.recoverFromFall()
	}
}

func (p *Player) recoverFromFall() {
	if level := p.room.Level(); level.Mode == reported && len(level.Spawns) == 0 {
		// Respawn would leave them below the world, where every report is refused.
		p.teleport(p.mover.Entry())
	} else {
		p.Respawn("")
	}
	runEach(p.room.hooks.fallen, p)
}

func (p *Player) tookStep(at int64, position Vec) {
	r := p.room
	if !p.ready {
		p.watchLoading(position)
		return
	}
	if p.Hidden() || len(r.hooks.step)+len(r.hooks.enter)+len(r.hooks.exit) == 0 {
		return
	}
	p.body.Move(position, p.mover.Velocity())
	p.updateAreas()
	runWith(r.hooks.step, p, time.UnixMicro(at))
}

// violationLogInterval keeps one cheating client from filling the log.
const violationLogInterval = 5 * time.Second

func (p *Player) logViolation(limit string, corrected bool) {
	if now := p.room.Now(); now.Sub(p.violationLoggedAt) >= violationLogInterval {
		p.violationLoggedAt = now
		p.room.Log().Warn("a report broke a limit", "account", p.Account(), "limit", limit, "corrected", corrected)
	}
}

// Touches reports whether the player's body is within margin of a node's shapes.
// The body counts as the upright capsule that fits its box.
func (p *Player) Touches(node *Node, margin float64) bool {
	settings := &p.room.Level().Settings
	centre := p.Position().Add(Vec{X: settings.BodyOffsetX, Y: settings.BodyOffsetY})
	radius := min(settings.BodyWidth, settings.BodyHeight) / 2
	spine := settings.BodyHeight/2 - radius
	// Balls that overlap by half stand for the capsule.
	const mostGaps = 16
	gaps := min(math.Ceil(2*spine/radius), mostGaps)
	for i := 0.0; i <= gaps; i++ {
		if node.Touches(centre.Add(Vec{Y: spine * (2*i/max(gaps, 1) - 1)}), radius+margin) {
			return true
		}
	}
	return false
}

// updateAreas runs the hooks of the areas that the player's body entered or left.
func (p *Player) updateAreas() {
	r := p.room
	if p.Hidden() || len(r.hooks.enter)+len(r.hooks.exit) == 0 || p.areasKnown && p.areasAt == p.Position() {
		return
	}
	p.areasAt, p.areasKnown = p.Position(), true
	for _, area := range r.Level().Areas {
		index := slices.Index(p.inside, area)
		switch touches := p.Touches(area, 0); {
		case touches && index < 0:
			p.inside = append(p.inside, area)
			runWith(r.hooks.enter, p, area)
		case !touches && index >= 0:
			p.inside = slices.Delete(p.inside, index, index+1)
			runWith(r.hooks.exit, p, area)
		}
	}
}

func (p *Player) exitAreas() {
	inside := p.inside
	p.inside = nil
	for _, area := range inside {
		runWith(p.room.hooks.exit, p, area)
	}
}
