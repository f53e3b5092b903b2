package level_test

import (
	"math"
	"os"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

// golden returns a file that the exporter's own tests hold it to.
func golden(tb testing.TB, name string) string {
	tb.Helper()
	content, err := os.ReadFile(testkit.Root("godot-client", "tests", "levels", "golden", name+level.Suffix))
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

func parse(tb testing.TB, content string) *level.Level {
	tb.Helper()
	parsed, err := level.Parse("cave", []byte(content))
	if err != nil {
		tb.Fatal(err)
	}
	return parsed
}

func equal[T any](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if diff := cmp.Diff(want, got, cmp.Exporter(func(reflect.Type) bool { return true })); diff != "" {
		tb.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestTheNodeAndTheServerHaveTheSameDefaults(t *testing.T) {
	want := level.DefaultSettings(2)
	want.Capacity, want.BodyWidth, want.BodyHeight, want.AirJumps = 8, 12, 24, 1
	equal(t, "settings", parse(t, golden(t, "cave")).Settings, want)
}

func TestMarkedNodesKeepTheirValues(t *testing.T) {
	cave := parse(t, golden(t, "cave"))
	chest := cave.Node("Chest")
	equal(t, "groups", chest.Groups, []string{"treasure"})
	equal(t, "values", chest.Values, level.Values{
		"drop":      &level.Resource{Class: "PackedScene", Path: "res://tests/levels/scenes/rock.tscn", Values: level.Values{}},
		"loot":      []any{&level.Resource{Class: "Resource", Values: level.Values{"charges": int64(3), "title": `Épée "du" roi`, "weight": 0.1}}},
		"offset":    geom.Vec{X: 0.1, Y: -3},
		"opens":     level.Ref("east_gate"),
		"serial":    int64(1<<53 + 1),
		"sign_path": level.Ref("Sign"),
	})
	equal(t, "metadata", chest.Meta, level.Values{
		"odds": map[string]any{"$node": math.Inf(1), "1": 2.0, "text": "a\vb\tc"},
		"tint": map[string]any{"r": 1.0, "g": 0.5, "b": 0.1, "a": 1.0},
	})
	equal(t, "a node that is only pointed at", cave.Node("Sign").Position, geom.Vec{X: 20, Y: 30})
	if cave.Node("Gate") != cave.Node("east_gate") || cave.Node("Scenery") != nil {
		t.Error("Gate must be found by name and by id, and Scenery not at all")
	}
	equal(t, "inside, outside", []bool{chest.Contains(geom.Vec{X: 191, Y: 33}), chest.Contains(geom.Vec{X: 193, Y: 33})}, []bool{true, false})
}

func TestNodesAreSortedIntoViews(t *testing.T) {
	cave := parse(t, golden(t, "cave"))
	equal(t, "spawns", cave.Spawns, []*level.Node{cave.Node("Start")})
	equal(t, "areas", cave.Areas, []*level.Node{cave.Node("Chest")})
	equal(t, "named walls", cave.NamedWalls, []level.NamedWall{{Node: cave.Node("Gate"), Solid: true}})
	equal(t, "lifts", cave.Lifts, []level.Mover{{
		Node: cave.Node("Lift"), Route: []geom.Vec{{X: 440, Y: 150}, {X: 440, Y: 60}}, Speed: 60, Repeat: level.Once,
	}})
	equal(t, "traps", cave.Traps, []level.Mover{{
		Node: cave.Node("Saw"), Route: []geom.Vec{{X: 260, Y: 140}, {X: 260, Y: 50}},
		Speed: 100, Repeat: level.BackAndForth, HeadStart: 0.5, Autostart: true,
	}})
	equal(t, "31 tiles, a rock and the gate", cave.CountWalls(), 33)
}

func TestAreasIn3D(t *testing.T) {
	hall := parse(t, golden(t, "hall"))
	equal(t, "spawn", hall.Spawns[0].Position, geom.Vec{X: 10, Y: 1, Z: -6})
	for _, c := range []struct {
		node   string
		point  geom.Vec
		inside bool
	}{
		{"Exit", geom.Vec{X: 10.4, Y: 1.9, Z: 1.9}, true},
		{"Exit", geom.Vec{X: 10.6, Y: 1}, false},
		{"Roller", geom.Vec{Y: 1.9}, true},
		{"Roller", geom.Vec{X: 0.9, Y: -0.5}, true},
		{"Roller", geom.Vec{X: 0.8, Z: 0.8}, false},
		{"Roller", geom.Vec{X: 0.8, Y: 1.8}, false},
	} {
		if hall.Node(c.node).Contains(c.point) != c.inside {
			t.Errorf("%s contains %v: want %v", c.node, c.point, c.inside)
		}
	}
}

func TestMarkersBecomeSpawnsByName(t *testing.T) {
	for name, want := range map[string]int{"Spawn": 1, "PlayerSpawn2": 1, "spawn_point_3": 1, "EnemySpawn": 0, "Spawner": 0} {
		parsed := parse(t, `{"tickhall_level": 1, "dimensions": 2, "mode": "reported",
			"nodes": [{"id": "`+name+`", "classes": ["Marker2D"], "position": [0, 0]}]}`)
		equal(t, name, len(parsed.Spawns), want)
	}
}

func TestPolygonStaysWithinItsTolerance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		length := func(least int64, name string) level.Fixed {
			return level.Fixed(rapid.Int64Range(least, 500_000).Draw(t, name))
		}
		capsule := level.Shape{Points: []level.Point{{}, {X: length(-500_000, "x"), Y: length(-500_000, "y")}}, Radius: length(100, "radius")}
		for _, corner := range capsule.Polygon(50) {
			if gap := capsule.Distance(corner.Vec()); gap < -0.001 || gap > 0.051 {
				t.Fatalf("the corner %v is %v from the curve", corner, gap)
			}
		}
	})
}
