package motion

import (
	"testing"

	"github.com/tickhall/tickhall/internal/client/pilot"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
	"github.com/tickhall/tickhall/internal/testkit"
)

const (
	roomStart = 1_800_000_000 * second
	tickTime  = second / 20
)

var right = step.Input{X: step.FullTilt}

func vec(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }

func demo(tb testing.TB, name string) *level.Level {
	tb.Helper()
	loaded, err := level.Load(testkit.Root("godot-client", "demo", "levels", name+level.Suffix), 0)
	testkit.Must(tb, err)
	return loaded
}

func openFloor(mode level.Mode) *level.Level {
	return &level.Level{Name: "floor", Dimensions: 2, Mode: mode, Settings: level.DefaultSettings(2)}
}

// rig is one player in a room, on a link with no delay.
type rig struct {
	testing.TB
	*Mover
	pilot  *pilot.Pilot
	ticks  int64
	onStep OnStep
	// downstream counts the bytes of the server's payloads.
	downstream int
}

func newRig(tb testing.TB, source *level.Level, at geom.Vec) *rig {
	tb.Helper()
	arena, err := NewArena(source)
	testkit.Must(tb, err)
	r := &rig{TB: tb, Mover: NewWorld(arena, roomStart).NewMover(), pilot: pilot.New(roomStart, source.Dimensions)}
	r.Teleport(at)
	r.tick(1)
	return r
}

func (r *rig) now() int64 { return roomStart + r.ticks*tickTime }

func (r *rig) tick(count int) {
	for range count {
		r.ticks++
		r.world.Advance(r.ticks)
		r.Tick(r.onStep)
		payload := r.AppendUpdate(nil)
		r.downstream += len(payload)
		_, err := r.pilot.Receive(payload)
		testkit.Must(r, err)
	}
}

func (r *rig) send(payload []byte) (future bool) {
	r.Helper()
	future, err := r.Receive(payload, r.now()+tickTime)
	testkit.Must(r, err)
	return future
}

func (r *rig) hold(input step.Input, ticks int) {
	for range ticks {
		r.send(r.pilot.Move(r.now()+tickTime, input))
		r.tick(1)
	}
}

// report tells of a place at the next tick, and returns the limit that it broke.
func (r *rig) report(position, velocity geom.Vec) string {
	r.send(r.pilot.Report(r.now()+tickTime, position, velocity, geom.Vec{}))
	r.tick(1)
	if limit, _, broken := r.TakeViolation(); broken {
		return limit
	}
	return ""
}

// walk reports a straight line for some ticks, or until it breaks a limit.
func (r *rig) walk(velocity geom.Vec, ticks int) (limit string) {
	for at := r.LastReport(); ticks > 0 && limit == ""; ticks-- {
		at = at.Add(velocity.Scale(0.05))
		limit = r.report(at, velocity)
	}
	return limit
}

func (r *rig) wantNear(want geom.Vec, tolerance float64) {
	r.Helper()
	if r.Position().DistanceTo(want) > tolerance {
		r.Fatalf("the player is at %v, want %v", r.Position(), want)
	}
}
