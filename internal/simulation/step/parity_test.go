package step

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

// stint is how many steps follow each fresh start, in tests/movement/retrace.gd too.
const stint = 100

func fields(s State) []int64 {
	var flags int64
	for i, set := range []bool{s.OnFloor, s.Rising, s.JumpHeld, s.Frozen} {
		if set {
			flags |= 1 << i
		}
	}
	return []int64{
		s.Position.X, s.Position.Y, s.Velocity.X, s.Velocity.Y, s.Push.X, s.Push.Y,
		s.Speed, s.JumpSpeed, s.Coyote, s.Buffer, s.AirJumps, int64(s.Floor), flags,
	}
}

// trace plays at random within an extent. Each stint is its step number, when
// the doors flip and its state, then each input and the state that it led to.
func trace(layout Layout, extent Point, steps int) (numbers []int64) {
	random, p := rand.New(rand.NewPCG(10, 11)), newPlayer(layout, Point{})
	for range steps / stint {
		p.space.Place(&p.State, Point{random.Int64N(extent.X), random.Int64N(extent.Y)}, p.number)
		p.Speed, p.JumpSpeed, p.Frozen = PerStep(50+400*random.ExpFloat64()), PerStep(600*random.Float64()), random.IntN(20) == 0
		p.space.Shove(&p.State, Point{PerStep(300 * random.NormFloat64()), PerStep(300 * random.NormFloat64())})
		flip := p.number + random.Int64N(stint)
		for i := range p.space.Timelines {
			p.space.Timelines[i] = Timeline{Flips: []int64{flip}}
		}
		numbers = append(append(numbers, p.number, flip), fields(p.State)...)
		input := idle
		for range stint {
			if random.IntN(8) == 0 {
				input = randomInput(random)
			}
			p.hold(input, 1)
			held := int64(0)
			if input.Jump {
				held = 1
			}
			numbers = append(append(numbers, int64(input.X), int64(input.Y), held), fields(p.State)...)
		}
	}
	return numbers
}

type retraced struct {
	Steps      int
	Difference string
	// Replay is the median of the microseconds that 30 steps took, and Unpack those of reading the geometry.
	Replay, Unpack float64
}

func retraceInGodot(tb testing.TB, layout Layout, extent Point, steps int) retraced {
	tb.Helper()
	packed, err := Build(layout).Pack()
	if err != nil {
		tb.Fatal(err)
	}
	script, err := binary.Append(nil, binary.LittleEndian, trace(layout, extent, steps))
	if err != nil {
		tb.Fatal(err)
	}
	folder := tb.TempDir()
	for name, content := range map[string][]byte{"geometry": packed, "trace": script} {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	var result retraced
	testkit.Godot{Script: "res://tests/movement/retrace.gd", Args: []string{folder}}.Start(tb).Await("retraced", &result)
	if result.Steps != steps {
		tb.Fatalf("Godot agreed on %d of %d steps: %s", result.Steps, steps, result.Difference)
	}
	return result
}

func TestGodotAgreesBitForBit(t *testing.T) {
	for _, name := range []string{"dungeon", "cliffs"} {
		t.Run(name, func(t *testing.T) { retraceInGodot(t, demoLayout(t, name), px(960, 544), 100_000) })
	}
	for _, mode := range []level.Mode{level.TopDown, level.Platformer} {
		t.Run("rubble_"+string(mode), func(t *testing.T) {
			layout := rubble(rand.New(rand.NewPCG(12, 13)), mode)
			layout.Tuning.OffsetX, layout.Tuning.OffsetY = 3*Unit, -8*Unit
			layout.Doors = []Door{{}}
			layout.Tracks = []Track{{Repeat: Loop, Running: true, HeadStart: 777, Points: []Waypoint{{}, {90 * Unit, -60 * Unit, 0, 700_001}}}}
			for i := 4; i < 16; i += 3 {
				layout.Walls[i].Part, layout.Walls[i+1].Part, layout.Walls[i+2].Up = DoorPart(0), LiftPart(0), Point{1, -3}
			}
			retraceInGodot(t, layout, px(800, 800), 10_000)
		})
	}
}

func BenchmarkGodotReplay(b *testing.B) {
	run := func(name string, layout Layout, extent Point) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				result := retraceInGodot(b, layout, extent, 20_000)
				b.ReportMetric(result.Replay, "µs/30steps")
				b.ReportMetric(result.Unpack, "µs/unpack")
			}
		})
	}
	run("dungeon", demoLayout(b, "dungeon"), px(960, 544))
	run("cliffs", demoLayout(b, "cliffs"), px(960, 544))
	run("maze=20", maze(20), px(320, 320))
	run("maze=500", maze(500), px(8000, 8000))
}
