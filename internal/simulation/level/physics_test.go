package level_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
	"github.com/tickhall/tickhall/internal/testkit"
)

const (
	// rounding, in pixels, covers a cell's place and a point, each rounded on both axes.
	rounding = 0.002
	// ovalRounding adds what the sides of a stretched circle cut off.
	ovalRounding = 0.012
)

// survey holds Godot's answers: x, y, whether the point is in a wall, and whether a circle there touches one.
type survey struct {
	Name   string
	Radius float64
	Points [][4]float64
}

func TestWallsAgreeWithGodotsPhysics(t *testing.T) {
	dir := t.TempDir()
	godot := testkit.Godot{Script: "res://tests/levels/survey.gd", Args: []string{dir}}.Run(t)
	load := func(name string) *level.Level {
		loaded, err := level.Load(filepath.Join(dir, name+level.Suffix), 0)
		if err != nil {
			t.Fatal(err)
		}
		return loaded
	}
	surveys := testkit.Events[survey](godot, "survey")
	equal(t, "scenes", len(surveys), 10)
	for _, each := range surveys {
		compare(t, load(each.Name), each)
	}

	platforms := load("one_way")
	probes := testkit.Events[struct {
		Marker  string
		Stopped []geom.Vec
	}](godot, "one_way")
	equal(t, "platforms", len(probes), 6)
	for _, probe := range probes {
		var stopped []geom.Vec
		for shape, at := range platforms.FixedShapes() {
			if shape.Distance(platforms.Node(probe.Marker).Position.Sub(at.Vec())) < 0 {
				stopped = append(stopped, shape.OneWay.Vec())
			}
		}
		equal(t, probe.Marker, stopped, probe.Stopped)
	}
}

func compare(t *testing.T, l *level.Level, godot survey) {
	t.Helper()
	slack := rounding
	// Godot's own test of a circle against a stretched circle is only an estimate.
	stretched := godot.Name == "stretched"
	if stretched {
		slack = ovalRounding
	}
	distanceTo := nearestWall(l, godot.Radius+1)
	space := step.NewSpace(step.Build(step.LayoutOf(l)))
	inside, differing := 0, 0
	for _, answer := range godot.Points {
		point := geom.Vec{X: answer[0], Y: answer[1]}
		distance := distanceTo(point)
		// A box of a quarter pixel spans the step's own rounding and the seams between shapes.
		stepHit := space.Overlaps(step.Probe{Half: step.Point{X: step.Unit / 8, Y: step.Unit / 8}}, step.PointOf(point))
		differs := func(hit, reach float64) bool {
			return (hit > 0) != (distance <= reach) && math.Abs(distance-reach) > slack
		}
		if differs(answer[2], 0) || !stretched && differs(answer[3], godot.Radius) || stepHit != (answer[2] > 0) && (distance < -slack || distance > 0.25) {
			if differing++; differing <= 3 {
				t.Errorf("%s: Godot answers %v, and the server finds a wall %.4f away (the step: %v)", godot.Name, answer, distance, stepHit)
			}
		}
		inside += int(answer[2])
	}
	t.Logf("%s: %d points, %d in walls, %d differ", godot.Name, len(godot.Points), inside, differing)
	if len(godot.Points) != 10_000 || inside < 1000 || inside > 9000 {
		t.Errorf("%s: %d of %d points are in walls, which shows too little", godot.Name, inside, len(godot.Points))
	}
}

// nearestWall returns a function that is exact up to reach. It asks only the shapes near a point.
func nearestWall(l *level.Level, reach float64) func(geom.Vec) float64 {
	const side = 20
	type placed struct {
		shape *level.Shape
		at    geom.Vec
	}
	near := map[geom.Vec][]placed{}
	return func(point geom.Vec) float64 {
		centre := geom.Vec{X: math.Round(point.X / side), Y: math.Round(point.Y / side)}.Scale(side)
		if _, known := near[centre]; !known {
			near[centre] = nil
			for shape, at := range l.FixedShapes() {
				if shape.Distance(centre.Sub(at.Vec())) < side+reach {
					near[centre] = append(near[centre], placed{shape, at.Vec()})
				}
			}
		}
		nearest := math.Inf(1)
		for _, each := range near[centre] {
			nearest = min(nearest, each.shape.Distance(point.Sub(each.at)))
		}
		return nearest
	}
}
