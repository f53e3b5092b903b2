package step

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tickhall/tickhall/internal/simulation/level"
)

var rooms = flag.Uint64("rooms", 40, "how many random rooms the walls are tried in")

// depthIn is how far a body of 16 px overlaps a wall, by separating axes in
// floats. It shares nothing with the code under test.
func depthIn(wall Wall, centre Point) float64 {
	axes := [][2]float64{{1, 0}, {0, 1}}
	for i, point := range wall.Points {
		edge := wall.Points[(i+1)%len(wall.Points)].Minus(point).Vec().Normalized()
		axes = append(axes, [2]float64{edge.Y, -edge.X})
	}
	depth := math.Inf(1)
	for _, axis := range axes {
		low, high := math.Inf(1), math.Inf(-1)
		for _, point := range wall.Points {
			at := point.Minus(centre).Vec()
			along := at.X*axis[0] + at.Y*axis[1]
			low, high = min(low, along), max(high, along)
		}
		reach := 8 * (math.Abs(axis[0]) + math.Abs(axis[1]))
		depth = min(depth, reach-low, high+reach)
	}
	return depth
}

func canMove(p *player) bool {
	for _, input := range []Input{left, right, {Y: FullTilt}, {Y: -FullTilt}, jump, {X: FullTilt, Y: FullTilt}, {X: -FullTilt, Y: -FullTilt}} {
		trial := *p
		trial.Speed, trial.Push, trial.JumpHeld = PerStep(200), Point{}, false
		if trial.hold(input, 5); trial.Position.Minus(p.Position).span() > Unit/2 {
			return true
		}
	}
	return false
}

func TestNobodyEntersPassesOrSticksInAWall(t *testing.T) {
	for seed := range *rooms {
		random := rand.New(rand.NewPCG(seed, 3))
		layout := rubble(random, []level.Mode{level.TopDown, level.Platformer}[seed%2])
		p := newPlayer(layout, px(12, 12))
		for range 60 {
			p.Speed, p.JumpSpeed = int64(math.Pow(MaxSpeed, 0.6+0.4*random.Float64())), PerStep(400+random.Float64()*2000)
			if random.IntN(4) == 0 {
				p.space.Shove(&p.State, Point{random.Int64N(2*MaxSpeed) - MaxSpeed, random.Int64N(2*MaxSpeed) - MaxSpeed})
			}
			input := randomInput(random)
			for range 1 + random.IntN(25) {
				p.hold(input, 1)
				if min(p.Position.X, p.Position.Y) < 0 || max(p.Position.X, p.Position.Y) > 800*Unit {
					t.Fatalf("seed %d, step %d: passed through the room's side to %v", seed, p.number, p.Position.Vec())
				}
				for _, wall := range layout.Walls {
					if depth := depthIn(wall, p.Position); depth > 0.091 { // the skin, across a corner
						t.Fatalf("seed %d, step %d: %.3f px into a wall", seed, p.number, depth)
					}
				}
			}
			if !canMove(p) {
				t.Fatalf("seed %d, step %d: stuck: %+v", seed, p.number, p.State)
			}
		}
	}
}

func TestNoSpeedOrAnglePassesAWallWithNoThickness(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	for trial := range 400 {
		sin, cos := math.Sincos(random.Float64() * 2 * math.Pi)
		wall := Wall{Points: []Point{px(-9000*cos, -9000*sin), px(9000*cos, 9000*sin)}}
		layout := Layout{Tuning: defaults([]level.Mode{level.TopDown, level.Platformer}[trial%2]), Walls: []Wall{wall}}
		p := newPlayer(layout, px(-20*sin, 20*cos))
		p.Speed = 1 + random.Int64N(MaxSpeed)
		p.space.Shove(&p.State, Point{int64(MaxSpeed * sin), int64(-MaxSpeed * cos)})
		for range 30 {
			p.hold(randomInput(random), 1)
			if at := p.Position.Vec(); at.Y*cos-at.X*sin < 7.9 {
				t.Fatalf("trial %d: at %v", trial, at)
			}
		}
	}
}

func TestQueriesAgreeWithTheWallsOutlines(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 7))
	layout := rubble(random, level.TopDown)
	space, body := NewSpace(Build(layout)), Probe{Half: px(8, 8)}
	deepest := func(at Point) float64 {
		depth := math.Inf(-1)
		for _, wall := range layout.Walls {
			depth = max(depth, depthIn(wall, at))
		}
		return depth
	}
	for range 300 {
		from, to := px(random.Float64()*800, random.Float64()*800), px(random.Float64()*800, random.Float64()*800)
		if depth := deepest(from); math.Abs(depth) > 0.01 && space.Overlaps(body, from) != (depth > 0) {
			t.Fatalf("Overlaps is wrong at %v, which is %.3f px deep", from, depth)
		} else if depth > 0 {
			continue
		}
		stop, hit := space.Cast(body, from, to)
		if hit && deepest(stop) < -0.1 || !hit && stop != to {
			t.Fatalf("a cast from %v to %v stopped for nothing at %v", from, to, stop)
		}
		for part := range int64(21) {
			if at := from.Plus(stop.Minus(from).scaled(part, 20)); deepest(at) > 0.01 {
				t.Fatalf("a cast from %v to %v passed a wall at %v", from, to, at)
			}
		}
	}
}

func TestStepNumbersAndTimesAgree(t *testing.T) {
	for number := range int64(200) {
		if At(Time(number)) != number || At(Time(number+1)-1) != number {
			t.Fatalf("step %d ends at %d", number, Time(number))
		}
	}
}

// BenchmarkStep starts walks in a square of so many tiles. The cost of a step follows the
// walls beside the player, so only walks in the same square tell of the level's size.
func BenchmarkStep(b *testing.B) {
	const margin, walks, stepsInAWalk = 6, 1024, 16
	for _, size := range []struct{ maze, square int64 }{{20, 8}, {500, 8}, {100, 88}, {500, 88}, {500, 488}} {
		b.Run(fmt.Sprintf("maze=%d/square=%d", size.maze, size.square), func(b *testing.B) {
			p, random := newPlayer(maze(int(size.maze)), Point{}), rand.New(rand.NewPCG(8, 9))
			within := func() int64 { return margin*16*Unit + random.Int64N(size.square*16*Unit) }
			var starts [walks]State
			var inputs [walks]Input
			for i := range starts {
				p.space.Place(&p.State, Point{within(), within()}, 0)
				starts[i], inputs[i] = p.State, randomInput(random)
			}
			for i := 0; b.Loop(); i++ {
				walk := i / stepsInAWalk % walks
				if i%stepsInAWalk == 0 {
					p.State = starts[walk]
				}
				p.hold(inputs[walk], 1)
			}
		})
	}
}

func BenchmarkPackMaze(b *testing.B) {
	layout := maze(500)
	for b.Loop() {
		packed, err := Build(layout).Pack()
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(packed)), "bytes")
	}
}
