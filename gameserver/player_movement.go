package gameserver

import (
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// SetSpeed sets how fast this player moves, in pixels or metres a second. In a
// reported level, the most that they may report grows or shrinks in proportion.
func (p *Player) SetSpeed(speed float64) { p.mover.SetSpeed(speed) }

// SetJumpSpeed sets how fast this player leaves the ground in a platformer level.
func (p *Player) SetJumpSpeed(speed float64) { p.mover.SetJump(speed) }

// SetFrozen stops the player from moving, or lets them again.
func (p *Player) SetFrozen(frozen bool) { p.mover.Freeze(frozen) }

// Push adds to the player's velocity, as a blow or a blast does.
func (p *Player) Push(velocity Vec) { p.mover.Push(p.room.usable(velocity, Vec{})) }

// Footing returns a place that is safe to put the player back at: their position,
// or in a reported level, if they are in a jump or a fall, where they last stood.
// For a second after they start to move there, it is where they started, which on a grid is a tile.
// It is false if they have not stood anywhere since the server placed them.
func (p *Player) Footing() (Vec, bool) { return p.mover.Footing() }

// Respawn teleports the player to the marked node of an ID or name. With an empty
// or unknown one it takes the next spawn point in turn. A level with none uses the
// origin, or if it is scripted, the place of the scene's own player. If it is reported, the player stays where they are.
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
	} else if start := level.source.Start; level.Mode == Scripted && start != nil {
		p.teleport(*start)
	} else if level.Mode != Reported {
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
	if p.mover.HasActed() {
		// A client that held back its READY could otherwise shoot unseen and unhurt.
		p.becomeReady()
	}
}

// step runs the player's movement for this tick.
func (p *Player) step() {
	// A resting player's steps come in bunches, which would make their projectiles stutter.
	p.mover.SetBusy(p.owned > 0)
	p.mover.Tick(p.onStep)
	if p.mover.TakeTeleport() {
		p.body.Teleport(p.mover.Position(), p.mover.Velocity())
	} else {
		p.body.Move(p.mover.Position(), p.mover.Velocity())
	}
	// Only a change counts, so that what SetRotation gave stays until the client turns.
	if rotation := p.mover.Rotation(); rotation != p.reportedRotation {
		p.reportedRotation = rotation
		p.body.Turn(rotation)
	}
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
	if level := p.room.Level(); level.Mode == Reported && len(level.Spawns) == 0 {
		// Respawn would leave them below the world, where every report is refused.
		p.teleport(p.mover.Start())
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
	if p.IsHidden() || len(r.hooks.step)+len(r.hooks.enter)+len(r.hooks.exit) == 0 {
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
