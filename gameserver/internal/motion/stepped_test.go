package motion

import (
	"slices"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestAClientAtTwiceTheRateGainsNothing(t *testing.T) {
	r, warned := newRig(t, openFloor(level.TopDown), geom.Vec{}), false
	for tick := range int64(20 * 600) {
		warned = r.send(movewire.AppendInputs(nil, 1+6*tick, slices.Repeat([]step.Input{right}, 6))) || warned
		r.tick(1)
		if honest := 200 * float64(r.ticks) / 20; r.Position().X > honest {
			t.Fatalf("at tick %d it has gone %v px, and an honest player %v", r.ticks, r.Position().X, honest)
		}
	}
	if !warned || r.Position().X == 0 {
		t.Fatalf("told of its clock: %v; moved to %v", warned, r.Position())
	}
}

func TestARestartedGameReplacesTheStepsThatWereSentAhead(t *testing.T) {
	r := newRig(t, openFloor(level.TopDown), geom.Vec{})
	next := r.world.now + 1
	r.send(movewire.AppendInputs(nil, next, slices.Repeat([]step.Input{right}, 6)))
	r.ForgetClient()
	r.send(movewire.AppendInputs(nil, next, make([]step.Input, 3)))
	r.tick(30)
	r.wantNear(geom.Vec{}, 0.1)
}

func TestSavedStepsAreWorthNoMoreThanTheCredit(t *testing.T) {
	r := newRig(t, openFloor(level.TopDown), geom.Vec{})
	r.tick(200)
	r.hold(right, 1)
	r.wantNear(vec(200*(0.75+0.05), 0), 0.1)
}

func TestASpikeIsCaughtUpWithNoCorrection(t *testing.T) {
	r := newRig(t, openFloor(level.TopDown), geom.Vec{})
	r.hold(right, 2)
	waiting, sent := r.Position(), r.downstream
	r.tick(12)
	if r.wantNear(waiting, 0); r.Velocity() != (geom.Vec{}) {
		t.Fatalf("a waiting player has the velocity %v", r.Velocity())
	}
	r.hold(right, 1)
	if r.wantNear(vec(160, 0), 0.1); r.downstream != sent {
		t.Fatal("the server corrected the player")
	}
}

func TestAPlayerWhoGoesSilentInMidAirLands(t *testing.T) {
	r := newRig(t, demo(t, "cliffs"), vec(64, 434))
	r.hold(step.Input{Jump: true}, 5)
	if r.Position().Y > 380 {
		t.Fatalf("the jump reached only %v", r.Position())
	}
	r.tick(30)
	if r.wantNear(vec(64, 434), 0.1); r.pilot.Position != r.Position() {
		t.Fatalf("the client was told %v", r.pilot.Position)
	}
}

func TestOrdinaryJitterLeavesThreeStepsInEveryTick(t *testing.T) {
	r, steps := newRig(t, openFloor(level.TopDown), geom.Vec{}), 0
	r.onStep = func(int64, geom.Vec) { steps++ }
	sent := int64(1)
	arrival := func(packet int64) int64 { return roomStart + packet*tickTime + 35_000 + packet*7919%30_000 }
	for r.ticks < 400 {
		for ; arrival(sent) <= r.now()+tickTime; sent++ {
			_, err := r.Receive(r.pilot.Move(roomStart+sent*tickTime, right), arrival(sent))
			testkit.Must(t, err)
		}
		steps = 0
		if r.tick(1); r.ticks > 20 && steps != 3 {
			t.Fatalf("tick %d took %d steps", r.ticks, steps)
		}
	}
}

func TestTheServerSetsSpeedFreezesAndPushes(t *testing.T) {
	r := newRig(t, openFloor(level.TopDown), geom.Vec{})
	r.hold(step.Input{}, 1)
	r.SetSpeed(60)
	r.hold(right, 20)
	r.wantNear(vec(60, 0), 0)
	r.Freeze(true)
	r.Push(vec(0, 300))
	r.hold(right, 40)
	if r.wantNear(vec(60, 40), 0.3); r.pilot.Traits.Speed != 60 || !r.pilot.Traits.Frozen {
		t.Fatalf("the client knows %+v", r.pilot.Traits)
	}
}

func TestFallingOffTheWorldAsksForARespawn(t *testing.T) {
	r := newRig(t, demo(t, "cliffs"), vec(690, 520))
	if r.send(r.pilot.Respawn()); r.TakeRespawn() {
		t.Fatal("a respawn was granted inside the bounds")
	}
	if r.hold(step.Input{}, 20); !r.TakeRespawn() {
		t.Fatalf("no respawn at %v", r.Position())
	}
}

func TestAMovingPlayersOwnDownstreamIsSmallAndARestingOnesIsNothing(t *testing.T) {
	r := newRig(t, demo(t, "dungeon"), vec(128, 128))
	r.downstream = 0
	for turn := range 40 {
		r.hold(step.Input{X: int8(turn%2*254 - 127), Y: 40}, 10)
	}
	if mean := float64(r.downstream) / 400; mean > 2 {
		t.Errorf("%.1f bytes a tick while moving", mean)
	}
	r.hold(step.Input{}, 30)
	r.downstream = 0
	if r.hold(step.Input{}, 200); r.downstream != 0 {
		t.Errorf("%d bytes at rest, with two saws running", r.downstream)
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	for _, name := range []string{"dungeon", "cliffs", "rooftops", "courtyard"} {
		source := demo(t, name)
		r := newRig(t, source, source.Spawns[0].Position)
		var payloads [][]byte
		for tick := range int64(101) {
			if now := r.now() + (tick+1)*tickTime; source.Mode == level.Reported {
				payloads = append(payloads, r.pilot.Report(now, r.Position().Add(vec(float64(tick)/20, 0)), vec(1, 0), geom.Vec{}))
			} else {
				payloads = append(payloads, r.pilot.Move(now, right))
			}
		}
		buffer := make([]byte, 0, 256)
		onStep := func(time int64, at geom.Vec) { r.world.TrapsTouching(at, time, func(string) {}) }
		allocations := testing.AllocsPerRun(100, func() {
			r.send(payloads[0])
			payloads, r.ticks = payloads[1:], r.ticks+1
			r.world.Advance(r.ticks)
			r.Tick(onStep)
			r.AppendUpdate(buffer)
		})
		if allocations != 0 {
			t.Errorf("%s: %v allocations a tick", name, allocations)
		}
	}
}
