package step

import (
	"math"
	"testing"

	"github.com/tickhall/tickhall/internal/simulation/level"
)

var (
	idle  = Input{}
	right = Input{X: FullTilt}
	left  = Input{X: -FullTilt}
	jump  = Input{Jump: true}
)

func topDown(walls ...Wall) Layout { return Layout{Tuning: defaults(level.TopDown), Walls: walls} }
func platformer(walls ...Wall) Layout {
	return Layout{Tuning: defaults(level.Platformer), Walls: walls}
}

func tileRow(count int, top float64) (walls []Wall) {
	for i := range count {
		walls = append(walls, slab(float64(i*16), top, float64(i*16+16), top+16))
	}
	return walls
}

func TestDiagonalsAreNoFasterAndAReleasedKeyStops(t *testing.T) {
	p := newPlayer(topDown(), Point{})
	p.hold(Input{X: FullTilt, Y: FullTilt}, 60)
	p.hold(idle, 10)
	p.wantAt(t, 200/math.Sqrt2, 200/math.Sqrt2)
}

func TestSlidingAlongTilesCatchesNoSeamAndEndsInTheCorner(t *testing.T) {
	p := newPlayer(topDown(append(tileRow(40, 100), slab(600, 0, 616, 100))...), px(20, 92))
	p.hold(Input{X: FullTilt, Y: FullTilt}, 120)
	p.wantAt(t, 20+400/math.Sqrt2-0.1, 92)
	p.hold(Input{X: FullTilt, Y: FullTilt}, 200)
	cornered := p.Position
	p.hold(Input{X: FullTilt, Y: FullTilt}, 1)
	if p.wantAt(t, 592, 92); p.Position != cornered {
		t.Fatal("the player shakes in the corner")
	}
}

func TestABodyFitsACorridorOfItsOwnWidth(t *testing.T) {
	p := newPlayer(topDown(append(tileRow(40, 0), tileRow(40, 32)...)...), px(20, 24))
	p.hold(right, 60)
	p.wantAt(t, 220, 24)
}

func TestSlopesAreWalkedAtFullSpeedWithoutLeavingTheFloor(t *testing.T) {
	walls := tileRow(60, 200)
	for i := range 4 {
		x, y := float64(100+16*i), float64(200-16*i)
		walls = append(walls, Wall{Points: []Point{px(x, y), px(x+16, y-16), px(x+16, y)}}, slab(x+16, y-16, 164, y),
			Wall{Points: []Point{px(328-x, y), px(312-x, y), px(312-x, y-16)}})
	}
	p := newPlayer(platformer(walls...), px(20, 192))
	p.hold(idle, 1)
	top := p.Position.Y
	for range 90 {
		if p.hold(right, 1); !p.OnFloor {
			t.Fatalf("left the floor at %v", p.Position.Vec())
		}
		top = min(top, p.Position.Y)
	}
	if p.wantAt(t, 320, 192); top > Units(128.1) {
		t.Fatalf("never reached the top, only %d", top/Unit)
	}
	p.hold(left, 36)
	stood := p.Position
	if p.hold(idle, 60); p.Position != stood || stood.Y > Units(180) {
		t.Fatalf("stood on the slope at %v, and is now at %v", stood.Vec(), p.Position.Vec())
	}
}

func TestASteepSlopeIsNotClimbed(t *testing.T) {
	p := newPlayer(platformer(slab(0, 200, 400, 216), Wall{Points: []Point{px(100, 200), px(200, 0), px(200, 200)}}), px(20, 192))
	p.hold(right, 60)
	p.hold(Input{X: FullTilt, Jump: true}, 240)
	if p.Position.Y < Units(191) {
		t.Fatalf("hangs on the slope at %v", p.Position.Vec())
	}
}

func TestAPlayerWedgedBetweenSteepSlopesCanJump(t *testing.T) {
	p := newPlayer(platformer(Wall{Points: []Point{px(0, 0), px(50, 200)}}, Wall{Points: []Point{px(100, 0), px(50, 200)}}), px(45, 20))
	p.hold(idle, 120)
	wedged := p.Position.Y
	if p.hold(jump, 15); wedged-p.Position.Y < Units(50) {
		t.Fatalf("rose from %d to %d", wedged/Unit, p.Position.Y/Unit)
	}
}

func TestAPlayerUnderALowCeilingCanWalkBackDownASlope(t *testing.T) {
	p := newPlayer(platformer(Wall{Points: []Point{px(0, 200), px(300, 0)}}, Wall{Points: []Point{px(0, 100), px(300, 40)}}), px(40, 150))
	p.hold(right, 120)
	wedged := p.Position.X
	if p.hold(left, 15); wedged-p.Position.X < Units(45) {
		t.Fatalf("walked from %d to %d", wedged/Unit, p.Position.X/Unit)
	}
}

func TestAOneWayPlatformIsPassedFromBelowAndStoodOn(t *testing.T) {
	p := newPlayer(platformer(slab(0, 200, 400, 216), oneWay(slab(0, 150, 400, 158))), px(20, 192))
	p.hold(idle, 1)
	p.hold(jump, 90)
	p.wantAt(t, 20, 142)
}

func standing(tuning func(*Tuning)) *player {
	layout := platformer(slab(0, 200, 100, 216))
	tuning(&layout.Tuning)
	p := newPlayer(layout, px(20, 192))
	p.hold(idle, 1)
	return p
}

func (p *player) peak(input Input) float64 {
	for p.Velocity.Y < 0 {
		p.hold(input, 1)
	}
	return 192 - p.Position.Vec().Y
}

func TestJumpsAreHigherWhenHeld(t *testing.T) {
	tapped, held := standing(func(*Tuning) {}), standing(func(*Tuning) {})
	tapped.hold(jump, 1)
	held.hold(jump, 1)
	// 400² / (2 × 980) is 82 px, and whole steps lose a few.
	if low, high := tapped.peak(idle), held.peak(jump); high < 76 || high > 82 || low > high/3 {
		t.Fatalf("a tap rose %.1f px and a hold %.1f px", low, high)
	}
}

func TestAirJumpsAreCounted(t *testing.T) {
	for allowed := range int64(3) {
		p, made := standing(func(tuning *Tuning) { tuning.AirJumps = allowed }), int64(0)
		for range 4 {
			if p.hold(jump, 1); p.Velocity.Y == p.space.Tuning.Gravity-p.JumpSpeed {
				made++
			}
			p.hold(idle, 3)
		}
		if made != 1+allowed {
			t.Errorf("with %d jumps in the air, %d were made in all", allowed, made)
		}
	}
}

func TestCoyoteTimeEnds(t *testing.T) {
	for late, want := range map[int]bool{0: true, 5: true, 6: false} {
		p := standing(func(*Tuning) {})
		for p.OnFloor {
			p.hold(right, 1)
		}
		p.hold(idle, late)
		if p.hold(jump, 1); p.Rising != want {
			t.Errorf("%d steps after the ledge, jumped is %v", late+1, p.Rising)
		}
	}
}

func TestAPressJustBeforeLandingIsKept(t *testing.T) {
	drop := func() *player { return newPlayer(platformer(slab(0, 200, 100, 216)), px(20, 100)) }
	fall := drop()
	for !fall.OnFloor {
		fall.hold(idle, 1)
	}
	for early, want := range map[int]bool{1: true, 6: true, 7: false} {
		p := drop()
		p.hold(idle, int(fall.number)-early)
		if p.hold(jump, early+1); p.Rising != want {
			t.Errorf("pressed %d steps early, jumped is %v", early, p.Rising)
		}
	}
}

func withLift(wall Wall, to Point) Layout {
	wall.Part = LiftPart(0)
	layout := platformer(wall)
	layout.Tracks = []Track{{Repeat: BackAndForth, Running: true, Points: []Waypoint{{}, {to.X, to.Y, 0, microsPerSecond}}}}
	return layout
}

func TestLiftsCarryTheirRiders(t *testing.T) {
	for _, wall := range []Wall{slab(0, 200, 64, 210), oneWay(slab(0, 200, 64, 210))} {
		for _, to := range []Point{px(120, 0), px(0, -240), px(0, 300), px(-90, 90)} {
			p := newPlayer(withLift(wall, to), px(32, 192))
			p.hold(idle, 120)
			boarded := p.Position
			p.hold(idle, 60)
			want := boarded.Plus(to).Vec()
			if p.wantAt(t, want.X, want.Y); math.Abs(boarded.Vec().Y-192) > 0.1 {
				t.Fatalf("a lift to %v came back with its rider at %v", to.Vec(), boarded.Vec())
			}
		}
	}
}

func TestALiftNeverCrushesAnyoneThroughAWall(t *testing.T) {
	layout := withLift(slab(0, 100, 64, 110), px(0, 95))
	layout.Walls = append(layout.Walls, Wall{Points: []Point{px(-200, 200), px(200, 200)}})
	p := newPlayer(layout, px(32, 192))
	for range 240 {
		if p.hold(idle, 1); p.Position.Y > Units(192.1) {
			t.Fatalf("pushed through the floor to %v", p.Position.Vec())
		}
	}
}

func TestADoorCountsFromItsStepAndPushesOutWhoeverIsInIt(t *testing.T) {
	door := slab(100, -50, 120, 50)
	door.Part = DoorPart(0)
	layout := topDown(door)
	layout.Doors = []Door{{Solid: true}}
	p := newPlayer(layout, px(50, 0))
	p.space.Timelines[0].Set(false, 31)
	p.space.Timelines[0].Set(true, 40)
	p.hold(right, 30)
	p.wantAt(t, 92, 0)
	p.hold(right, 3)
	p.wantAt(t, 102, 0)
	p.hold(idle, 7)
	p.wantAt(t, 92, 0)
}

func TestAPushFadesAndAFrozenPlayerHasNoSay(t *testing.T) {
	p := newPlayer(topDown(), Point{})
	p.Frozen = true
	p.space.Shove(&p.State, Point{Y: PerStep(300)})
	p.hold(right, 120)
	if at := p.Position.Vec(); at.X != 0 || math.Abs(at.Y-40) > 0.3 || p.Push != (Point{}) {
		t.Fatalf("ended at %v with a push of %v", at, p.Push)
	}
}

func TestTracksRepeatAsAsked(t *testing.T) {
	points := []Waypoint{{}, {100, 0, 0, 100}, {100, 0, 300, 400}}
	for repeat, want := range map[Repeat][2]int64{Loop: {50, 0}, BackAndForth: {100, 250}, Once: {100, 300}} {
		track := Track{Repeat: repeat, Points: points, HeadStart: 20}
		if x, _, z := track.Place(Run{Start: 1000, Stop: 1430}, 9999); [2]int64{x, z} != want {
			t.Errorf("repeat %d is at %d, %d, want %v", repeat, x, z, want)
		}
	}
}
