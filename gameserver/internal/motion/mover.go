package motion

import (
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// futureSlack is how far ahead of the server an honest stamp can be.
const futureSlack = second / 10

// OnStep is told where a player was at the end of each 1/60 s, once and in
// order. It may call any method of the Mover but Tick.
type OnStep func(time int64, position geom.Vec)

// driver is what differs between the modes. Its times count from the room's start.
type driver interface {
	receive(kind byte, body []byte, now int64) (future bool, err error)
	tick(onStep OnStep)
	teleport(position geom.Vec)
	push(velocity geom.Vec)
	traitsChanged(before movewire.Traits)
	mayRespawn() bool
	resync()
	forgetClient()
	appendUpdate(payload []byte, worldChanged bool) []byte
}

// Mover is one player's movement, in any mode.
type Mover struct {
	world  *World
	driver driver
	// scripted is the driver in that mode, and otherwise nil.
	scripted *Scripted

	placed                       bool
	position, velocity, rotation geom.Vec
	// known is the newest position that is no estimate.
	known geom.Vec
	entry geom.Vec
	time  int64
	epoch uint8

	traits       movewire.Traits
	traitsSent   bool
	revisionSent int64

	// respawning is set from TakeRespawn to the Teleport that answers it.
	wantsRespawn, respawning bool
	teleported               bool
	violation                violation
}

type violation struct {
	limit              movewire.Cause
	corrected, pending bool
}

// NewMover returns a player who is nowhere yet. Teleport places them, as does
// their first report in a reported level.
func (w *World) NewMover() *Mover {
	settings := &w.arena.Level.Settings
	m := &Mover{world: w, traits: movewire.Traits{Speed: settings.Speed, JumpSpeed: settings.JumpSpeed}}
	switch w.arena.Level.Mode {
	case level.TopDown, level.Platformer:
		m.driver = newStepped(m)
	case level.Scripted:
		m.scripted = newScripted(m)
		m.driver = m.scripted
	default:
		m.driver = newReported(m)
	}
	return m
}

// Receive takes a client's payload, and keeps none of it. An error is a
// fault.BadFrame. future says that the client's clock is ahead.
func (m *Mover) Receive(payload []byte, now int64) (future bool, err error) {
	switch {
	case len(payload) == 0:
		return false, fault.BadFrame.New("a movement payload is empty")
	case len(payload) == 1 && payload[0] == movewire.KindRespawn:
		m.wantsRespawn = m.wantsRespawn || m.driver.mayRespawn()
		return false, nil
	}
	return m.driver.receive(payload[0], payload[1:], now-m.world.start)
}

func (m *Mover) wrongKind(kind byte) error {
	return fault.BadFrame.New("a movement payload of kind %d does not fit a %s level", kind, m.world.arena.Level.Mode)
}

// Tick moves the player up to the world's tick. onStep may be nil.
func (m *Mover) Tick(onStep OnStep) {
	if onStep == nil {
		onStep = func(int64, geom.Vec) {}
	}
	if m.placed {
		m.driver.tick(onStep)
	}
}

// Placed reports whether the player is anywhere yet.
func (m *Mover) Placed() bool { return m.placed }

// HasActed reports whether the player of a scripted level has sent an action, which their script may take as a shot.
func (m *Mover) HasActed() bool { return m.scripted != nil && m.scripted.hasActed }

// Position returns where the player is.
func (m *Mover) Position() geom.Vec { return m.position }

// Velocity returns how fast Position is changing, a second.
func (m *Mover) Velocity() geom.Vec { return m.velocity }

// Rotation returns the rotation of a reported or scripted player, in radians. In 2D only Z is set.
func (m *Mover) Rotation() geom.Vec { return m.rotation }

// Time returns when, by their own clock, the player was at Position. It is behind the tick by their lag.
func (m *Mover) Time() int64 { return m.world.start + m.time }

// LastReport returns the newest position that is no estimate. Outside reported levels it is Position.
func (m *Mover) LastReport() geom.Vec { return m.known }

// Start returns where the player begins again in a level with no spawn point:
// where the game starts them if that is known, and otherwise where they were first placed.
func (m *Mover) Start() geom.Vec {
	if r, ok := m.driver.(*reported); ok {
		return r.restart()
	}
	return m.entry
}

// Footing returns Position, or for a reported player in the air, where they last stood.
// It is false if they have not stood since they were placed.
func (m *Mover) Footing() (geom.Vec, bool) {
	if r, ok := m.driver.(*reported); ok {
		return r.footing.place()
	}
	return m.position, true
}

// TakeTeleport reports, once, that the player's own game has teleported them to Position.
func (m *Mover) TakeTeleport() bool {
	teleported := m.teleported
	m.teleported = false
	return teleported
}

// Teleport puts the player at a place, at rest.
func (m *Mover) Teleport(position geom.Vec) {
	if m.driver.teleport(bounded(position)); !m.placed {
		m.entry = m.position
	}
	m.placed, m.wantsRespawn, m.respawning = true, false, false
}

func (m *Mover) rest(position geom.Vec) {
	m.position, m.known, m.velocity = position, position, geom.Vec{}
	m.epoch++
}

func (m *Mover) hasFallen() bool {
	source := m.world.arena.Level
	if source.Dimensions == 3 {
		return !source.Bounds.IsEmpty() && m.position.Y < source.Bounds.Min.Y
	}
	return !source.Bounds.IsEmpty() && m.position.Y > source.Bounds.Max.Y || m.position.Y > farthest
}

// Push adds to the player's velocity.
func (m *Mover) Push(velocity geom.Vec) { m.driver.push(bounded(velocity)) }

func (m *Mover) setTraits(change func(*movewire.Traits)) {
	before := m.traits
	if change(&m.traits); m.traits != before {
		m.traitsSent = false
		m.driver.traitsChanged(before)
	}
}

func speedOf(speed float64) float64 { return max(0, bounded(geom.Vec{X: speed}).X) }

// SetSpeed sets the player's own speed, a second.
func (m *Mover) SetSpeed(speed float64) {
	m.setTraits(func(t *movewire.Traits) { t.Speed = speedOf(speed) })
}

// SetJump sets the speed at which the player's jumps start.
func (m *Mover) SetJump(speed float64) {
	m.setTraits(func(t *movewire.Traits) { t.JumpSpeed = speedOf(speed) })
}

// Freeze takes control from the player, or gives it back.
func (m *Mover) Freeze(frozen bool) { m.setTraits(func(t *movewire.Traits) { t.Frozen = frozen }) }

// SetBusy asks for steps in every tick, as the owner of a projectile needs.
// Otherwise those of a resting player come in bunches.
func (m *Mover) SetBusy(busy bool) { m.setTraits(func(t *movewire.Traits) { t.Busy = busy }) }

// TakeRespawn reports, once, that the player fell off the world, or may start again, and should be put at a spawn point.
func (m *Mover) TakeRespawn() bool {
	m.respawning, m.wantsRespawn = m.wantsRespawn, false
	return m.respawning
}

// TakeViolation returns, once, the limit that a report last broke.
func (m *Mover) TakeViolation() (limit string, corrected, ok bool) {
	last := m.violation
	m.violation.pending = false
	return last.limit.String(), last.corrected, last.pending
}

// Resync makes the next update whole, for a socket that has resumed.
func (m *Mover) Resync() {
	m.traitsSent, m.revisionSent = false, 0
	m.driver.resync()
}

// ForgetClient drops what the player's game has sent ahead. A new run of it
// starts from the last step taken and has its own clock, so it would seem out of order.
func (m *Mover) ForgetClient() { m.driver.forgetClient() }

// AppendUpdate appends what the client has not been told, which is mostly nothing.
func (m *Mover) AppendUpdate(payload []byte) []byte {
	if m.scripted != nil {
		payload = m.scripted.appendFirst(payload)
	}
	if !m.traitsSent {
		payload, m.traitsSent = movewire.AppendTraits(payload, m.traits), true
	}
	worldChanged := m.revisionSent != m.world.revision
	if worldChanged {
		payload, m.revisionSent = m.world.appendChanges(payload, m.revisionSent), m.world.revision
	}
	if !m.placed {
		return payload
	}
	return m.driver.appendUpdate(payload, worldChanged)
}
