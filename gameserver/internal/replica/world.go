// Package replica keeps a room's entities and turns their changes into
// snapshots. A change is encoded once, and its bytes serve everyone who sees it.
//
//	world.Commit(tick)
//	frame = world.AppendSnapshot(frame, viewer)
package replica

import (
	"errors"
	"slices"

	"github.com/tickhall/tickhall/gameserver/internal/interest"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// MaxBodies is how many entities a room can hold: the wire's slots have 16 bits.
const MaxBodies = 1 << 16

// ErrFull is returned by Add when every slot is taken.
var ErrFull = errors.New("the room holds 65,536 entities, which is its limit; remove those that are done")

// slackShare is how far past the view distance a known entity stays in view.
const slackShare = 0.1

// World is the entities of one room.
type World struct {
	space           wire.Space
	view, tolerance float64
	tick, previous  int64 // the last two commits
	lastID          int64
	usesTumbles     bool

	bodies []*Body // by slot; nil where free
	free   []uint16
	// lagging holds those of the viewers that got no snapshot of the commit before the last.
	viewers, lagging []*Viewer
	// Players have a grid of their own, so looking for them costs nothing per NPC.
	players, things *interest.Grid
	changed         interest.Set
	// leaving holds, by slot, the bodies that were removed with events still to
	// send, and left those of the tick that was last committed.
	leaving, left map[uint16]*Body

	// Scratch space, reused so that a steady tick allocates nothing.
	changes []byte
	visible interest.Set
	nudges  []wire.Nudge
	tumbles []wire.Tumble
	spawn   wire.Spawn
}

// NewWorld returns an empty world. The view distance and the tolerance of
// dead reckoning are in pixels or metres.
func NewWorld(space wire.Space, viewDistance, tolerance float64) *World {
	cell := viewDistance * (1 + slackShare) / 2
	return &World{
		space: space, view: viewDistance,
		// Below one unit, rounding alone would put every new line out of tolerance.
		tolerance: max(tolerance, space.Unit()),
		players:   interest.NewGrid(cell, space == wire.Solid),
		things:    interest.NewGrid(cell, space == wire.Solid),
		leaving:   map[uint16]*Body{}, left: map[uint16]*Body{},
	}
}

// Add makes a hidden body. Its owner, which may be nil, sees its private properties.
func (w *World) Add(kind, name string, at geom.Vec, owner *Viewer) (*Body, error) {
	if len(w.free) == 0 {
		if len(w.bodies) == MaxBodies {
			return nil, ErrFull
		}
		w.free = append(w.free, uint16(len(w.bodies)))
		w.bodies = append(w.bodies, nil)
		w.changed, w.visible = w.changed.Grow(len(w.bodies)), w.visible.Grow(len(w.bodies))
	}
	w.lastID++
	body := &Body{
		ID: w.lastID, Kind: kind, Name: name,
		world: w, grid: w.things, slot: w.free[len(w.free)-1], owner: owner, position: at, bornAt: w.pending(),
	}
	w.free = w.free[:len(w.free)-1]
	w.bodies[body.slot] = body
	return body, nil
}

// Placeholder returns a body that is already removed, for an entity that could not be added.
func (w *World) Placeholder(kind string, at geom.Vec) *Body {
	w.lastID++
	return &Body{ID: w.lastID, Kind: kind, world: w, position: at, bornAt: w.pending(), removed: true}
}

// AddViewer makes a player's hidden body, and the viewer that sees from it.
func (w *World) AddViewer(name string, at geom.Vec) (*Viewer, error) {
	viewer := &Viewer{missedRemovals: map[*Body][]string{}}
	body, err := w.Add(wire.PlayerKind, name, at, viewer)
	if err != nil {
		return nil, err
	}
	body.grid, viewer.Body = w.players, body
	w.viewers = append(w.viewers, viewer)
	return viewer, nil
}

// Remove takes a body out of the world for good. Those who saw it still get its last events.
func (w *World) Remove(body *Body) {
	if body.removed {
		return
	}
	if body.shown && len(body.events) > 0 && body.bornAt <= w.tick {
		w.leaving[body.slot] = body
	}
	body.Show(false)
	body.removed = true
	if body.grid == w.players {
		w.viewers = slices.DeleteFunc(w.viewers, func(viewer *Viewer) bool { return viewer == body.owner })
	}
	w.bodies[body.slot] = nil
	w.free = append(w.free, body.slot)
}

// Bodies returns the bodies by slot, with nil in free slots. Do not change it.
func (w *World) Bodies() []*Body { return w.bodies }

// Within calls found for each shown body within radius of centre, or for each
// such player. Found must not move, add or remove bodies.
func (w *World) Within(centre geom.Vec, radius float64, playersOnly bool, found func(*Body)) {
	bySlot := func(slot uint16) { found(w.bodies[slot]) }
	w.players.Within(centre, radius, bySlot)
	if !playersOnly {
		w.things.Within(centre, radius, bySlot)
	}
}

// Commit ends a tick: it finds and encodes what changed since the last one.
func (w *World) Commit(tick int64) {
	clear(w.changed)
	w.changes = w.changes[:0]
	w.previous, w.tick = w.tick, tick
	clear(w.left)
	w.leaving, w.left = w.left, w.leaving
	w.lagging = w.lagging[:0]
	for _, viewer := range w.viewers {
		if viewer.tick != w.previous {
			w.lagging = append(w.lagging, viewer)
		}
	}
	for _, body := range w.bodies {
		if body != nil && body.commit() {
			w.changed.Add(body.slot)
		}
	}
}

// pending stamps a change: it is after the last commit, and not after the next.
func (w *World) pending() int64 { return w.tick + 1 }
