package replica

import (
	"math/bits"

	"github.com/tickhall/tickhall/gameserver/internal/interest"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// snapshotBudget is the size past which a snapshot leaves entities for later ticks.
const snapshotBudget = 1 << 20

// Viewer is what one client knows of the world.
type Viewer struct {
	// Body is the player's own, which it always sees.
	Body *Body
	// ReadsTumbles says that the client knows the record TUMBLES.
	ReadsTumbles bool
	known        interest.Set
	tick         int64
	// missedRemovals names the properties that were removed, and forgotten, in ticks that the viewer skipped.
	missedRemovals map[*Body][]string
}

// Forget makes the next snapshot spawn everything again, for a new socket.
func (v *Viewer) Forget() { clear(v.known) }

// Sees reports whether a body was in the viewer's last snapshot.
func (v *Viewer) Sees(body *Body) bool {
	return !body.removed && body.bornAt <= v.tick && v.known.Has(body.slot)
}

// IsNear reports whether a body is within the viewer's view, with the slack at its edge.
func (v *Viewer) IsNear(body *Body) bool {
	gap, reach := body.position.Sub(v.Body.position), body.world.view*(1+slackShare)
	return gap.Dot(gap) <= reach*reach
}

// AppendSnapshot writes the world records that take a viewer from its last
// snapshot to the tick that was just committed.
func (w *World) AppendSnapshot(frame []byte, viewer *Viewer) []byte {
	viewer.known = viewer.known.Grow(len(w.bodies))
	known, visible := viewer.known, w.visible
	clear(visible)
	visible.Add(viewer.Body.slot)
	w.players.Mark(viewer.Body.position, w.view, w.view*slackShare, known, visible)
	w.things.Mark(viewer.Body.position, w.view, w.view*slackShare, known, visible)

	w.nudges, w.tumbles = w.nudges[:0], w.tumbles[:0]
	for word := range visible {
		stale := w.changed[word]
		if viewer.tick != w.previous {
			stale = ^uint64(0)
		}
		for todo := known[word] ^ visible[word] | known[word]&stale; todo != 0; todo &= todo - 1 {
			frame = w.appendSlot(frame, viewer, uint16(word*interest.WordBits+bits.TrailingZeros64(todo)))
		}
	}
	viewer.tick = w.tick
	// Clearing even an empty map reseeds it, which shows in a profile.
	if len(viewer.missedRemovals) > 0 {
		clear(viewer.missedRemovals)
	}
	return wire.AppendTumbles(wire.AppendNudges(frame, w.nudges), w.tumbles)
}

func (w *World) appendSlot(frame []byte, viewer *Viewer, slot uint16) []byte {
	body := w.bodies[slot]
	wanted := w.visible.Has(slot) && (len(frame) < snapshotBudget || body == viewer.Body)
	if viewer.known.Has(slot) {
		if wanted && body.bornAt <= viewer.tick {
			return w.appendChanges(frame, viewer, body)
		}
		if gone := w.left[slot]; gone != nil && gone.bornAt <= viewer.tick && len(frame) < snapshotBudget {
			frame = gone.appendEventsFor(frame, gone.events, viewer)
		}
		frame = wire.AppendRemove(frame, slot)
		viewer.known.Remove(slot)
	}
	if !wanted {
		return frame
	}
	viewer.known.Add(slot)
	forOwner := body.owner == viewer
	w.spawn = wire.Spawn{
		ID: body.ID, Kind: body.Kind, Name: body.Name, Line: body.lineToSend(), Rotation: body.rotation,
		Properties: body.visibleProperties(w.spawn.Properties[:0], forOwner),
	}
	frame = append(w.space.AppendSpawn(frame, slot, &w.spawn, w.tick), body.audience(viewer).events...)
	return body.appendEventsFor(frame, body.unshared, viewer)
}

func (w *World) appendChanges(frame []byte, viewer *Viewer, body *Body) []byte {
	shared := body.audience(viewer)
	if viewer.tick == w.previous {
		if body.nudged {
			w.nudges = append(w.nudges, body.nudge)
		} else if body.tumbled {
			frame = w.appendTumble(frame, viewer, body)
		}
		if frame = append(frame, shared.all...); len(body.unshared) == 0 {
			return frame
		}
		return body.appendEventsFor(frame, body.unshared, viewer)
	}
	// The viewer skipped ticks, so the shared bytes have the wrong base.
	if body.line.Tick > viewer.tick {
		frame = w.space.AppendLine(frame, body.slot, body.lineToSend(), body.teleportedAt > viewer.tick, w.tick)
	}
	if body.turnedAt > viewer.tick {
		frame = w.space.AppendTurn(frame, body.slot, body.rotation)
	}
	for _, name := range viewer.missedRemovals[body] {
		frame = wire.AppendProperty(frame, body.slot, wire.Property{Name: name})
	}
	frame = append(body.appendProperties(frame, viewer.tick, body.owner == viewer), shared.events...)
	return body.appendEventsFor(frame, body.unshared, viewer)
}
