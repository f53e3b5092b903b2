package motion

import (
	"math"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestADoorSwitchesAtItsTickInOneRoom(t *testing.T) {
	r := newRig(t, demo(t, "dungeon"), vec(660, 224))
	other := NewWorld(r.world.arena, roomStart)
	testkit.Must(t, r.world.SetWall("Door", false, 21))
	r.hold(right, 19)
	r.wantNear(vec(668, 224), 0.1)
	r.hold(right, 10)
	if solid, _ := r.world.WallSolid("Door"); solid || r.Position().X < 720 || !other.SolidAt(vec(688, 224)) {
		t.Fatalf("solid: %v; the player is at %v", solid, r.Position())
	}
	if err := r.world.SetWall("Gate", true, 0); err == nil || !strings.Contains(err.Error(), `"Gate"`) {
		t.Fatalf("an unknown wall gave %v", err)
	}
}

func TestQueriesSeeTheWalls(t *testing.T) {
	world := newRig(t, demo(t, "dungeon"), vec(128, 128)).world
	if point, hit := world.Raycast(vec(400, 176), vec(600, 176)); !hit || point.DistanceTo(vec(472, 176)) > 0.2 {
		t.Errorf("a ray at the pillar stopped at %v", point)
	}
	if _, hit := world.Raycast(vec(40, 384), vec(900, 384)); hit {
		t.Error("a ray down the hall was stopped")
	}
	if end := world.Slide(vec(200, 60), vec(100, -100), 10); end.DistanceTo(vec(300, 42)) > 0.1 {
		t.Errorf("a slide along the wall ended at %v", end)
	}
}

// The hall's saw leaves x = 80 at 220 px/s, and reaches 30 px to a player's centre.
func TestATrapHitsWhereThePlayerSawItHoweverLateTheirStepsCome(t *testing.T) {
	for _, ticksLate := range []int{1, 12} {
		r, firstHit := newRig(t, demo(t, "dungeon"), vec(330, 384)), int64(0)
		r.onStep = func(time int64, at geom.Vec) {
			r.world.TrapsTouching(at, time, func(id string) {
				if firstHit == 0 && id == "HallSaw" {
					firstHit = time - roomStart
				}
			})
		}
		for r.ticks < 40 {
			r.tick(ticksLate - 1)
			r.hold(step.Input{}, 1)
		}
		if firstHit < second || firstHit > second+second/60+1 {
			t.Errorf("with steps %d ticks late, the hit came at %d µs", ticksLate, firstHit)
		}
	}
}

func TestATrapStopsAndStartsAgain(t *testing.T) {
	world := newRig(t, demo(t, "courtyard"), geom.Vec{}).world
	at := func(seconds int64) (x float64, hurts bool) {
		position, err := world.TrackPosition("Saw", roomStart+seconds*second)
		testkit.Must(t, err)
		world.TrapsTouching(position, roomStart+seconds*second, func(string) { hurts = true })
		return position.X, hurts
	}
	testkit.Must(t, world.StopTrack("Saw", roomStart+second))
	if x, hurts := at(9); x != -4 || hurts {
		t.Errorf("stopped, it is at %v and hurts: %v", x, hurts)
	}
	testkit.Must(t, world.StartTrack("Saw", roomStart+10*second))
	if x, hurts := at(15); x != 4 || !hurts {
		t.Errorf("on its way back, it is at %v and hurts: %v", x, hurts)
	}
}

func TestBadPayloadsAreNamed(t *testing.T) {
	report := func(time int64, position geom.Vec, dimensions int) []byte {
		return movewire.AppendReport(nil, movewire.Report{Epoch: 1, Time: time, Position: position}, dimensions)
	}
	inputs := movewire.AppendInputs(nil, 4, []step.Input{right})
	cases := []struct {
		mode     level.Mode
		payloads [][]byte
		want     string
	}{
		{level.Reported, [][]byte{{}}, "empty"},
		{level.Reported, [][]byte{report(1, vec(math.NaN(), 0), 2)}, "NaN"},
		{level.Reported, [][]byte{report(1, vec(0, math.Inf(-1)), 2)}, "infinity"},
		{level.Reported, [][]byte{report(1, geom.Vec{}, 3)}, "2D"},
		{level.Reported, [][]byte{report(9, geom.Vec{}, 2), report(8, geom.Vec{}, 2)}, "out of order"},
		{level.Reported, [][]byte{inputs}, "does not fit a reported level"},
		{level.TopDown, [][]byte{report(1, geom.Vec{}, 2)}, "does not fit a top_down level"},
		{level.TopDown, [][]byte{inputs, inputs}, "out of order"},
		{level.TopDown, [][]byte{inputs[:4]}, "truncated"},
	}
	for _, bad := range cases {
		r := newRig(t, openFloor(bad.mode), geom.Vec{})
		var err error
		for _, payload := range bad.payloads {
			_, err = r.Receive(payload, r.now())
		}
		if !fault.BadFrame.Is(err) || !strings.Contains(err.Error(), bad.want) {
			t.Errorf("want %q, got %v", bad.want, err)
		}
	}
}

func FuzzReceive(f *testing.F) {
	var arenas []*Arena
	for _, source := range []*level.Level{demo(f, "dungeon"), demo(f, "cliffs"), demo(f, "rooftops"), demo(f, "courtyard"), level.Builtin()[0]} {
		arena, err := NewArena(source)
		testkit.Must(f, err)
		arenas = append(arenas, arena)
	}
	huge := movewire.Report{Epoch: 1, Time: 1 << 50, Position: vec(3e38, -3e38), Velocity: vec(3e38, 1)}
	f.Add(movewire.AppendInputs(nil, 1, []step.Input{right, {Jump: true}}), movewire.AppendInputs(nil, 1<<50, []step.Input{right}))
	f.Add(movewire.AppendReport(nil, huge, 2), movewire.AppendReport(nil, huge, 3))
	f.Fuzz(func(t *testing.T, first, then []byte) {
		for _, arena := range arenas {
			world := NewWorld(arena, roomStart)
			mover := world.NewMover()
			mover.Teleport(vec(100, 10))
			for tick, payload := range [][]byte{first, then} {
				if _, err := mover.Receive(payload, roomStart+int64(tick)*second); err != nil && !fault.BadFrame.Is(err) {
					t.Fatalf("an error with no code: %v", err)
				}
				world.Advance(int64(tick+1) * 20)
				mover.Tick(nil)
				if _, err := movewire.ReadUpdate(mover.AppendUpdate(nil)); err != nil || !mover.Position().Add(mover.Velocity()).IsFinite() {
					t.Fatalf("at %v with %v: %v", mover.Position(), mover.Velocity(), err)
				}
			}
		}
	})
}
