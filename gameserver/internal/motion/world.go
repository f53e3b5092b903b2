package motion

import (
	"fmt"

	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

const (
	stepsPerTick = 3
	second       = 1_000_000
	// doorMemory is for how many steps a door's past matters to anyone.
	doorMemory = 5 * step.PerSecond
)

// World is one room's doors, lifts and traps. Each is named by its node's id or name.
type World struct {
	arena *Arena
	space *step.Space
	start int64
	// now is the step that ends at the current tick.
	now int64
	// revision counts changes. Each door and track holds the revision of its last.
	revision                      int64
	doorRevisions, trackRevisions []int64
}

// NewWorld returns the world of a room whose tick 0 is at start.
func NewWorld(arena *Arena, start int64) *World {
	return &World{
		arena: arena, space: step.NewSpace(arena.geometry), start: start,
		doorRevisions: make([]int64, len(arena.doors)), trackRevisions: make([]int64, len(arena.tracks)),
	}
}

// Advance begins a tick.
func (w *World) Advance(tick int64) { w.now = tick * stepsPerTick }

func (w *World) find(among map[*level.Node]int, what, name string) (int, error) {
	index, found := among[w.arena.Level.Node(name)]
	if !found {
		return 0, fmt.Errorf("the level %s has no %s named %q; add one to its scene and export it again", w.arena.Level.Name, what, name)
	}
	return index, nil
}

// SetWall switches a named wall from a tick on, or at once if that has passed.
// It replaces any switch that was planned for then or later.
func (w *World) SetWall(name string, solid bool, tick int64) error {
	door, err := w.find(w.arena.doors, "TickhallWall", name)
	if err != nil {
		return err
	}
	w.space.Timelines[door].Forget(w.now - doorMemory)
	w.space.Timelines[door].Set(solid, max(tick*stepsPerTick, w.now+1))
	w.revision++
	w.doorRevisions[door] = w.revision
	return nil
}

// WallSolid reports whether a named wall is solid now.
func (w *World) WallSolid(name string) (bool, error) {
	door, err := w.find(w.arena.doors, "TickhallWall", name)
	return err == nil && w.space.Timelines[door].SolidAt(w.now+1), err
}

func (w *World) changeRun(name string, change func(*step.Run)) error {
	track, err := w.find(w.arena.tracks, "trap or lift", name)
	if err != nil {
		return err
	}
	change(&w.space.Runs[track])
	w.revision++
	w.trackRevisions[track] = w.revision
	return nil
}

// StartTrack puts a trap or lift at the start of its path, and runs it from a time.
func (w *World) StartTrack(name string, time int64) error {
	return w.changeRun(name, func(run *step.Run) { *run = step.Run{Start: time - w.start, Stop: step.Never} })
}

// StopTrack halts a trap or lift where it is at a time. A halted trap touches nobody.
func (w *World) StopTrack(name string, time int64) error {
	return w.changeRun(name, func(run *step.Run) { run.Stop = min(run.Stop, time-w.start) })
}

// TrackPosition returns where a trap or lift is at a time.
func (w *World) TrackPosition(name string, time int64) (geom.Vec, error) {
	track, err := w.find(w.arena.tracks, "trap or lift", name)
	if err != nil {
		return geom.Vec{}, err
	}
	return w.place(track, time), nil
}

func (w *World) place(track int, time int64) geom.Vec {
	x, y, z := w.space.Tracks[track].Place(w.space.Runs[track], time-w.start)
	return geom.Vec{X: float64(x), Y: float64(y), Z: float64(z)}.Scale(1.0 / step.Unit)
}

// centreOf returns the centre of the body of a player at a position.
func (w *World) centreOf(position geom.Vec) geom.Vec {
	settings := &w.arena.Level.Settings
	return position.Add(geom.Vec{X: settings.BodyOffsetX, Y: settings.BodyOffsetY})
}

// TrapsTouching calls hit with the id of each running trap that touches a
// player's body at a place and time. The body's corners are rounded off.
func (w *World) TrapsTouching(position geom.Vec, time int64, hit func(id string)) {
	source := w.arena.Level
	radius := min(source.Settings.BodyWidth, source.Settings.BodyHeight) / 2
	spine := geom.Vec{X: source.Settings.BodyWidth/2 - radius, Y: source.Settings.BodyHeight/2 - radius}
	if source.Dimensions == 3 {
		radius, spine.X = source.Settings.BodyWidth/2, 0
	}
	for i := range source.Traps {
		trap, track := &source.Traps[i], len(source.Lifts)+i
		if !w.space.Runs[track].Covers(time - w.start) {
			continue
		}
		centre := w.centreOf(position).Sub(w.place(track, time)).Add(trap.Position)
		if trap.Touches(centre, radius) ||
			spine != (geom.Vec{}) && (trap.Touches(centre.Add(spine), radius) || trap.Touches(centre.Sub(spine), radius)) {
			hit(trap.ID)
		}
	}
}

func (w *World) appendChanges(payload []byte, since int64) []byte {
	for door, revision := range w.doorRevisions {
		if revision > since {
			payload = movewire.AppendDoor(payload, door, w.space.Timelines[door])
		}
	}
	for track, revision := range w.trackRevisions {
		if revision > since {
			payload = movewire.AppendRun(payload, track, w.space.Runs[track])
		}
	}
	return payload
}
