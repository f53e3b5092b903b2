package motion

import (
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

// park has a spawn point, a start, a teleporter at x = 1000 with two exits, and a pickup at x = -1000.
func park(t *testing.T, settings string) *level.Level {
	t.Helper()
	parsed, err := level.Parse("park", []byte(`{
		"tickhall_level": 1, "dimensions": 2, "mode": "reported", "settings": {`+settings+`}, "start": [0, -3000000],
		"bounds": [-9000000, -9000000, 9000000, 9000000], "nodes": [
			{"id": "Spawn", "classes": ["TickhallSpawn2D", "Marker2D"], "position": [0, 3000000]},
			{"id": "Pad", "classes": ["Area2D"], "position": [1000000, 0], "shapes": [{"points": [1000000, 0], "radius": 20000}]},
			{"id": "Exit", "classes": ["Marker2D"], "position": [5000000, 0]},
			{"id": "Coin", "classes": ["TickhallPickup2D", "Area2D"], "position": [-1000000, 0], "shapes": [{"points": [-1000000, 0], "radius": 20000}]}
		]}`))
	testkit.Must(t, err)
	parsed.Node("Pad").Values = level.Values{"destination": vec(7000, 0)}
	return parsed
}

func (r *rig) announce(kind byte, position geom.Vec) {
	payload := r.pilot.Report(r.now()+tickTime, position, geom.Vec{}, geom.Vec{})
	payload[0] = kind
	r.send(payload)
	r.tick(2)
}

func TestEachSettingAllowsItsTeleports(t *testing.T) {
	for _, each := range []struct {
		name  string
		speed float64
		to    geom.Vec
		known bool
	}{
		{"to a spawn point", 500, vec(0, 3000), true},
		{"to the scene's start", 500, vec(10, -3000), true},
		{"to beside the path", 1000, vec(400, -80), true},
		{"from a teleporter to a marker", 1000, vec(5000, 0), true},
		{"from a teleporter to its exported vector", 1000, vec(7000, 0), true},
		{"from a teleporter to a pickup", 1000, vec(-1000, 0), false},
		{"from a pickup to a marker", -1000, vec(5000, 0), false},
		{"from nowhere to a marker", 500, vec(5000, 0), false},
		{"to far from the path", 1000, vec(400, -110), false},
	} {
		for settings, want := range map[string]bool{
			``: false, `"teleports": "none"`: false, `"teleports": "known"`: each.known, `"teleports": "any"`: true,
		} {
			r := newRig(t, park(t, settings), geom.Vec{})
			r.walk(vec(each.speed, 0), 20)
			r.announce(movewire.KindTeleport, each.to)
			if _, _, broken := r.TakeViolation(); broken == want || (r.Position() == each.to) != want || r.TakeTeleport() != want {
				t.Errorf("%s, with {%s}: at %v, want allowed %v", each.name, settings, r.Position(), want)
			}
		}
	}
}

func TestKnownPlacesExcuseNoCheat(t *testing.T) {
	known := func(source *level.Level) *level.Level {
		source.Settings.Teleports = level.ToKnown
		return source
	}
	r := newRig(t, known(reportedDungeon(t)), vec(250, 50))
	r.walk(vec(200, 0), 6)
	r.walk(vec(-200, 0), 20)
	if limit := r.report(vec(360, 50), geom.Vec{}); limit == "" {
		t.Error("a place behind a wall counted as near the path")
	}
	if limit := r.report(vec(300, 50), geom.Vec{}); limit != "" {
		t.Errorf("a plain report of a place on the path broke %q", limit)
	}

	r = newRig(t, known(openFloor(level.Reported)), geom.Vec{})
	if limit := r.walk(vec(1200, 0), 40); limit != "horizontal_speed" {
		t.Errorf("a fifth too fast broke %q", limit)
	}
	furthest := r.LastReport().X
	limit := furthest + 10*(1000+nearby2D) + 500
	for range 100 {
		r.report(vec(50, 0), geom.Vec{})
		r.report(vec(furthest+nearby2D-1, 0), geom.Vec{})
		furthest = max(furthest, r.LastReport().X)
	}
	if furthest > limit {
		t.Errorf("jumping to and fro for 10 s led to %v, past %v", furthest, limit)
	}

	r.tick(100)
	r.Teleport(vec(0, 5000))
	r.tick(1)
	if r.report(vec(50, 0), geom.Vec{}) == "" {
		t.Error("a player jumped back from where the rules had put them")
	}

	r = newRig(t, park(t, `"teleports": "any"`), geom.Vec{})
	if r.announce(movewire.KindTeleport, vec(9500, 0)); r.Position() != (geom.Vec{}) {
		t.Error("a teleport left the bounds")
	}
	if r.announce(movewire.KindStart, vec(4000, 0)); r.report(vec(4000, 0), geom.Vec{}) == "" {
		t.Error("a level with spawn points believed the game's start, or a plain report of anywhere")
	}
}

func TestAPathTakesBoundedMemory(t *testing.T) {
	source := openFloor(level.Reported)
	source.Settings.Teleports = level.ToKnown
	r := newRig(t, source, geom.Vec{})
	r.walk(vec(990, 0), 2*maxVisited)
	if count := len(r.driver.(*reported).teleports.visited); count != maxVisited {
		t.Fatalf("%d places are kept", count)
	}
}

// drop reports a fall that ends at a steady speed.
func (r *rig) drop() {
	for i := range 12 {
		r.walk(vec(0, float64(min(i+1, 8))*50), 1)
	}
}

func TestTheFootingIsWhereThePlayerLastStood(t *testing.T) {
	r := newRig(t, openFloor(level.Reported), geom.Vec{})
	r.report(geom.Vec{}, geom.Vec{})
	r.drop()
	if at, found := r.Footing(); found {
		t.Errorf("a player who only fell has stood at %v", at)
	}
	r.walk(vec(200, 0), 10)
	r.walk(vec(200, 200), 10)
	edge := r.LastReport()
	if at, _ := r.Footing(); at != edge {
		t.Errorf("walking at %v, the footing is %v", edge, at)
	}
	r.drop()
	r.tick(100)
	if at, _ := r.Footing(); at != edge {
		t.Errorf("after a fall from %v and a lost connection, the footing is %v", edge, at)
	}
}

// insist reports the same place, for so many ticks or until the player is put elsewhere.
func (r *rig) insist(place geom.Vec, ticks int) {
	for held := r.LastReport(); ticks > 0 && r.LastReport() == held; ticks-- {
		r.report(place, geom.Vec{})
	}
}

func TestTheFootingOfAPlayerBetweenTwoTilesIsTheTileThatTheyLeft(t *testing.T) {
	r := newRig(t, openFloor(level.Reported), geom.Vec{})
	for _, direction := range []geom.Vec{vec(1, 0), vec(0, 1), vec(0, -1)} {
		tile := r.LastReport()
		r.report(tile, geom.Vec{})
		r.tick(5)
		for _, speed := range []float64{100, 300, 480, 300, 100} {
			r.walk(direction.Scale(speed), 1)
			if at, _ := r.Footing(); at != tile {
				t.Fatalf("on the way from %v, the footing is %v", tile, at)
			}
		}
	}
	r.report(r.LastReport(), geom.Vec{})
	if at, _ := r.Footing(); at != r.LastReport() {
		t.Errorf("at rest at %v, the footing is %v", r.LastReport(), at)
	}
}

func TestAJumpThatIsRefusedAgainAndAgainFreesThePlayer(t *testing.T) {
	r := newRig(t, park(t, ""), geom.Vec{})
	r.walk(vec(200, 0), 60)
	r.insist(vec(0, 3000), 8)
	if x := r.LastReport().X; x < 400 || x > 540 {
		t.Errorf("put from the spikes at 600 to %v", x)
	}
	for range 20 {
		r.insist(vec(0, 3000), 40)
	}
	if r.TakeRespawn() || r.LastReport().Y != 0 {
		t.Error("insisting led to a spawn point, which the level forbids")
	}

	for settings, ticks := range map[string]int{``: 30, `"teleports": "known"`: 8} {
		r = newRig(t, park(t, settings), vec(600, 100))
		if r.insist(vec(-4000, 0), ticks); r.LastReport() != vec(0, 3000) {
			t.Errorf("with {%s}, a player who was placed on the spikes is at %v", settings, r.LastReport())
		}
	}
}

func TestWhereTeleportsAreForbiddenAnEscapeIsNoShortCut(t *testing.T) {
	r := newRig(t, openFloor(level.Reported), geom.Vec{})
	r.announce(movewire.KindStart, vec(5000, 0))
	if r.insist(vec(5000, 0), 95); r.TakeRespawn() || r.LastReport() != (geom.Vec{}) || r.Start() != (geom.Vec{}) {
		t.Errorf("the game's word led to %v, or to a start at %v, faster than the limit", r.LastReport(), r.Start())
	}
	if r.insist(vec(5000, 0), 20); r.LastReport() != vec(5000, 0) {
		t.Errorf("after the time of a walk to the game's start, the player is at %v", r.LastReport())
	}

	source := reportedDungeon(t)
	source.Start, source.Spawns = new(vec(250, 50)), nil
	for at, want := range map[geom.Vec]geom.Vec{vec(400, 50): vec(400, 50), vec(100, 50): *source.Start} {
		r = newRig(t, source, at)
		if r.insist(vec(250, 400), 400); r.TakeRespawn() || r.LastReport() != want {
			t.Errorf("with a wall at x = 320, a player who was put at %v is at %v, want %v", at, r.LastReport(), want)
		}
	}
}
