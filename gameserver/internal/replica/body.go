package replica

import (
	"github.com/tickhall/tickhall/gameserver/internal/interest"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// Body is an entity's true state, and what clients were last told of it.
type Body struct {
	ID         int64
	Kind, Name string
	// Holder is the room's own object for this body.
	Holder any

	world          *World
	grid           *interest.Grid
	slot           uint16
	owner          *Viewer
	shown, removed bool

	position, velocity, angles geom.Vec
	rotation                   wire.Rotation
	line                       wire.Line
	past                       history
	events                     []event

	properties    []property
	propertyIndex map[string]int
	propertyBytes int
	hasRemovals   bool

	// The ticks of the last changes, which tell a viewer that skipped ticks what it missed.
	bornAt, teleportedAt, turnedAt, propertiesAt int64

	// This tick's change, encoded.
	nudge           wire.Nudge
	tumble          wire.Tumble
	nudged, tumbled bool
	others, itsOwn  change
	// unshared holds this tick's events when they differ from viewer to viewer.
	unshared []event
}

// change is a body's records of one tick for one audience. Events is the tail of all.
type change struct{ all, events []byte }

// Position returns where the body truly is.
func (b *Body) Position() geom.Vec { return b.position }

// Velocity returns the body's true velocity.
func (b *Body) Velocity() geom.Vec { return b.velocity }

// Rotation returns the body's Euler angles.
func (b *Body) Rotation() geom.Vec { return b.angles }

// Shown reports whether anyone but its own player can see or find the body.
func (b *Body) Shown() bool { return b.shown }

// Removed reports whether the body has left its world.
func (b *Body) Removed() bool { return b.removed }

// Move sets the position and the velocity.
func (b *Body) Move(position, velocity geom.Vec) {
	if b.shown && position != b.position {
		b.grid.Put(b.slot, position)
	}
	b.position, b.velocity = position, velocity
}

// Teleport moves the body so that clients draw no path in between.
func (b *Body) Teleport(position, velocity geom.Vec) {
	b.Move(position, velocity)
	b.teleportedAt = b.world.pending()
}

// Turn sets the Euler angles.
func (b *Body) Turn(angles geom.Vec) {
	if angles == b.angles {
		return
	}
	b.angles = angles
	if rotation := b.world.space.QuantiseRotation(angles); rotation != b.rotation {
		b.rotation, b.turnedAt = rotation, b.world.pending()
	}
}

// Show puts the body in view, or takes it out.
func (b *Body) Show(shown bool) {
	if b.removed || shown == b.shown {
		return
	}
	b.shown = shown
	if shown {
		b.grid.Put(b.slot, b.position)
	} else {
		b.grid.Remove(b.slot)
	}
}

// commit encodes what changed since the last commit, and reports whether anything did.
func (b *Body) commit() bool {
	w, since := b.world, b.world.previous
	start := len(w.changes)
	b.nudged, b.tumbled, b.unshared = false, false, b.unshared[:0]
	if b.hasRemovals {
		b.forgetRemovals()
	}
	if jumped := max(b.bornAt, b.teleportedAt) > since; jumped || b.offLine() {
		if b.tumbled = !jumped && b.startTumble(); !b.tumbled {
			b.startLine(jumped)
		}
	}
	if b.turnedAt > since && !b.tumbled {
		w.changes = w.space.AppendTurn(w.changes, b.slot, b.rotation)
	}
	motion := w.changes[start:]
	b.others, b.itsOwn = change{all: motion}, change{all: motion}
	if b.propertiesAt > since || len(b.events) > 0 {
		b.setEventsAside()
		b.others = b.encodeChange(motion, since, false)
		if b.owner != nil {
			b.itsOwn = b.encodeChange(motion, since, true)
		}
		b.events = b.events[:0]
	}
	return b.nudged || b.tumbled || len(b.others.all) > 0 || len(b.itsOwn.all) > 0 || len(b.unshared) > 0
}

func (b *Body) encodeChange(motion []byte, since int64, forOwner bool) change {
	w := b.world
	start := len(w.changes)
	w.changes = b.appendProperties(append(w.changes, motion...), since, forOwner)
	eventsStart := len(w.changes)
	w.changes = b.appendSharedEvents(w.changes, forOwner)
	return change{all: w.changes[start:], events: w.changes[eventsStart:]}
}

func (b *Body) audience(viewer *Viewer) *change {
	if b.owner == viewer {
		return &b.itsOwn
	}
	return &b.others
}

func (b *Body) offLine() bool {
	w := b.world
	gap := w.space.At(b.line, w.tick).Sub(b.position)
	return gap.Dot(gap) > w.tolerance*w.tolerance
}

func (b *Body) startLine(jumped bool) {
	w := b.world
	next := wire.Line{Tick: w.tick, Position: w.space.Quantise(b.position), Velocity: w.space.Quantise(b.velocity)}
	if w.space == wire.Flat && !jumped {
		b.nudge, b.nudged = wire.PackNudge(b.slot, b.line, next)
	}
	if !b.nudged {
		w.changes = w.space.AppendLine(w.changes, b.slot, next, jumped, w.tick)
	}
	b.line = next
	b.past.add(next, jumped)
}

// lineToSend is the line for a client that lacks it. A body at rest needs no age.
func (b *Body) lineToSend() wire.Line {
	line := b.line
	if line.Velocity == (wire.Units{}) {
		line.Tick = b.world.tick
	}
	return line
}
