package motion

import (
	"math"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/internal/client/pilot"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

// reportedDungeon has a wall from x = 320 to 352 at y = 50, and a door at (688, 224).
func reportedDungeon(t *testing.T) *level.Level {
	source := demo(t, "dungeon")
	source.Settings.Teleports = level.ToNone
	source.Mode, source.Settings.MaxHorizontalSpeed, source.Settings.MaxVerticalSpeed = level.Reported, 300, 600
	return source
}

func TestTheFirstReportPlacesAPlayerWhoIsThenExtrapolated(t *testing.T) {
	arena, err := NewArena(level.Builtin()[0])
	testkit.Must(t, err)
	r := &rig{TB: t, Mover: NewWorld(arena, roomStart).NewMover(), pilot: pilot.New(roomStart, 2)}
	if r.tick(3); r.Placed() {
		t.Fatal("placed before any report")
	}
	r.report(vec(5000, 7), vec(100, 0))
	r.tick(4)
	r.wantNear(vec(5020, 7), 0.001)
	r.tick(100)
	if r.wantNear(vec(5050, 7), 0.001); r.Velocity() != (geom.Vec{}) || r.LastReport() != vec(5000, 7) {
		t.Fatalf("after silence: velocity %v, last report %v", r.Velocity(), r.LastReport())
	}
}

func TestEachCheatIsCorrectedAndNamed(t *testing.T) {
	cheats := []struct {
		name, limit string
		from        geom.Vec
		play        func(*rig) string
	}{
		{"a fifth too fast", "horizontal_speed", vec(50, 384), func(r *rig) string { return r.walk(vec(360, 0), 40) }},
		{"too fast downward", "vertical_speed", vec(500, 240), func(r *rig) string { return r.walk(vec(0, 1500), 4) }},
		{"a teleport after a long rest", "horizontal_speed", vec(50, 384), func(r *rig) string {
			r.tick(2000)
			return r.report(vec(250, 384), geom.Vec{})
		}},
		{"a stride through a wall", "wall", vec(310, 50), func(r *rig) string { return r.report(vec(360, 50), geom.Vec{}) }},
		{"a creep through a wall", "wall", vec(310, 50), func(r *rig) string { return r.walk(vec(10, 0), 100) }},
		{"a walk through a shut door", "wall", vec(660, 224), func(r *rig) string { return r.walk(vec(200, 0), 10) }},
	}
	for _, cheat := range cheats {
		for _, teleports := range []level.Teleports{level.ToNone, level.ToKnown} {
			t.Run(cheat.name+", "+string(teleports), func(t *testing.T) {
				source := reportedDungeon(t)
				source.Settings.Teleports = teleports
				r := newRig(t, source, cheat.from)
				if limit := cheat.play(r); limit != cheat.limit || r.pilot.Causes[len(r.pilot.Causes)-1].String() != limit {
					t.Fatalf("broke %q, and the client was told %v", limit, r.pilot.Causes)
				}
				r.wantNear(r.pilot.Position, 0.01)
			})
		}
	}
}

func TestRetryingAfterEachCorrectionGainsNothing(t *testing.T) {
	creeper, runner := newRig(t, reportedDungeon(t), vec(310, 50)), newRig(t, openFloor(level.Reported), geom.Vec{})
	for range 400 {
		creeper.walk(vec(40, 0), 1)
		runner.walk(vec(4000, 0), 1)
	}
	if x := creeper.LastReport().X; x > 331 {
		t.Errorf("crept into the wall as far as %v", x)
	}
	if x := runner.LastReport().X; x > 1000*20.5 {
		t.Errorf("ran %v px in 20 s", x)
	}
}

func TestACheckCanOnlyLogOrBeOff(t *testing.T) {
	for action, want := range map[level.Action]string{level.Log: "wall", level.Off: ""} {
		source := reportedDungeon(t)
		source.Settings.Checks = level.Checks{Speed: action, Bounds: action, Walls: action}
		r := newRig(t, source, vec(100, 50))
		if limit := r.report(vec(600, 50), geom.Vec{}); limit != want || len(r.pilot.Causes) != 1 {
			t.Errorf("%s: broke %q, and was placed for %v", action, limit, r.pilot.Causes)
		}
		r.wantNear(vec(600, 50), 0)
	}
}

func TestCuttingACornerAndPassingAnOpenDoorAreHonest(t *testing.T) {
	r := newRig(t, reportedDungeon(t), vec(310, 80))
	if limit := r.report(vec(345, 111), geom.Vec{}); limit != "" {
		t.Fatalf("a corner broke %q", limit)
	}
	r.Teleport(vec(660, 224))
	testkit.Must(t, r.world.SetWall("Door", false, 0))
	r.tick(30)
	testkit.Must(t, r.world.SetWall("Door", true, 0))
	if limit := r.walk(vec(200, 0), 10); limit != "" {
		t.Fatalf("a door that the client could not yet know to be shut broke %q", limit)
	}
}

func TestAGuessStopsAtAWall(t *testing.T) {
	r := newRig(t, reportedDungeon(t), vec(300, 50))
	r.report(vec(305, 50), vec(300, 0))
	r.tick(9)
	r.wantNear(vec(320, 50), 0.5)
}

func TestIn3DLimitsAreSeparateAndAFallAllowsARespawn(t *testing.T) {
	strict := demo(t, "courtyard")
	strict.Settings.Teleports = level.ToNone
	r := newRig(t, strict, geom.Vec{Y: 15, Z: -13})
	if limit := r.walk(geom.Vec{Y: -29, Z: 9}, 10); limit != "" {
		t.Fatalf("a fall within both limits broke %q", limit)
	}
	if limit := r.walk(geom.Vec{X: 9, Z: 9}, 30); limit != "horizontal_speed" {
		t.Fatalf("a fast diagonal broke %q", limit)
	}
	if r.send(r.pilot.Respawn()); r.TakeRespawn() {
		t.Fatal("a respawn was granted inside the bounds")
	}
	if limit := r.walk(geom.Vec{Y: -20}, 20); limit != "bounds" {
		t.Fatalf("falling off broke %q", limit)
	}
	if r.send(r.pilot.Respawn()); !r.TakeRespawn() {
		t.Fatal("no respawn after the fall")
	}
}

func TestReportsFromBeforeATeleportAreIgnored(t *testing.T) {
	r := newRig(t, openFloor(level.Reported), geom.Vec{})
	r.Teleport(vec(9000, 0))
	r.report(vec(1, 0), geom.Vec{})
	if r.wantNear(vec(9000, 0), 0); !slices.Equal(r.pilot.Causes, []movewire.Cause{movewire.Spawn, movewire.Teleport}) {
		t.Fatalf("placed for %v", r.pilot.Causes)
	}
}

func TestPushesAndSpeedsMoveTheLimitAndFreezingHolds(t *testing.T) {
	r := newRig(t, openFloor(level.Reported), geom.Vec{})
	r.Push(vec(2000, 0))
	if limit := r.walk(vec(2800, 0), 30); limit != "" {
		t.Fatalf("a pushed player broke %q", limit)
	}
	if limit := r.walk(vec(2800, 0), 30); limit == "" {
		t.Fatal("the push never wore off")
	}
	r.SetSpeed(600)
	if limit := r.walk(vec(2800, 0), 100); limit != "" {
		t.Fatalf("a hastened player broke %q", limit)
	}
	r.Freeze(true)
	held := r.Position()
	r.walk(vec(100, 0), 10)
	r.wantNear(held, 0)
}

func TestSlowingDownAgainAndAgainDoesNotRaiseTheLimit(t *testing.T) {
	r := newRig(t, openFloor(level.Reported), geom.Vec{})
	for range 10 {
		r.SetSpeed(200)
		r.tick(10)
		r.SetSpeed(50)
		r.tick(10)
	}
	if limit := r.walk(vec(1000, 0), 10); limit != "" {
		t.Fatalf("the old speed broke %q within its grace", limit)
	}
	if limit := r.walk(vec(2000, 0), 10); limit != "horizontal_speed" {
		t.Fatalf("twice the highest limit broke %q", limit)
	}
	if limit := r.walk(vec(1000, 0), 40); limit != "horizontal_speed" {
		t.Fatalf("the old speed broke %q after its grace", limit)
	}
}

func TestALongWayAfterAResumeIsAllowedButNotThroughAWall(t *testing.T) {
	for want, source := range map[string]*level.Level{"": openFloor(level.Reported), "wall": reportedDungeon(t)} {
		source.Settings.Bounds = level.Off
		r := newRig(t, source, vec(100, 50))
		r.report(vec(100, 50), geom.Vec{})
		r.tick(200)
		r.Resync()
		if limit := r.report(vec(2600, 50), geom.Vec{}); limit != want {
			t.Errorf("%s: broke %q, want %q", source.Name, limit, want)
		}
	}
}

func TestThePlaceOfTheFirstReportIsTheEntry(t *testing.T) {
	arena, err := NewArena(openFloor(level.Reported))
	testkit.Must(t, err)
	r := &rig{TB: t, Mover: NewWorld(arena, roomStart).NewMover(), pilot: pilot.New(roomStart, 2)}
	r.report(vec(70, 7), geom.Vec{})
	r.walk(vec(100, 0), 5)
	if r.Teleport(vec(500, 0)); r.Start() != vec(70, 7) {
		t.Fatalf("the entry is %v", r.Start())
	}
}

func TestAResumedSocketGetsWhatItMissed(t *testing.T) {
	r := newRig(t, reportedDungeon(t), vec(100, 50))
	testkit.Must(t, r.world.SetWall("Door", false, 50))
	testkit.Must(t, r.world.StopTrack("Saw", r.now()))
	r.Teleport(vec(200, 50))
	r.AppendUpdate(nil)
	r.Resync()
	update, err := r.pilot.Receive(r.AppendUpdate(nil))
	testkit.Must(t, err)
	if update.Place == nil || update.Traits == nil || len(update.Doors) != 1 || len(update.Runs) != 1 {
		t.Fatalf("got %+v", update)
	}
}

func TestAStampFromTheFutureIsFlaggedAndBuysNoDistance(t *testing.T) {
	r := newRig(t, openFloor(level.Reported), geom.Vec{})
	for i := range int64(20) {
		if !r.send(r.pilot.Report(r.now()+(i+1)*second, vec(float64(i)*200, 0), geom.Vec{}, geom.Vec{})) {
			t.Fatal("not flagged")
		}
	}
	if x := r.LastReport().X; math.Abs(x) > 450 {
		t.Fatalf("got as far as %v in no time", x)
	}
}
