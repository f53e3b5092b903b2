package step

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

func px(x, y float64) Point { return Point{Units(x), Units(y)} }

func slab(left, top, right, bottom float64) Wall { return Box(px(left, top), px(right, bottom)) }

func oneWay(wall Wall) Wall {
	wall.Up = Point{0, -1}
	return wall
}

// defaults is the tuning of a level with no settings: a body of 16 px, at 200 px/s.
func defaults(mode level.Mode) Tuning {
	return tuningOf(&level.Level{Mode: mode, Settings: level.DefaultSettings(2)})
}

func demoLayout(tb testing.TB, name string) Layout {
	tb.Helper()
	loaded, err := level.Load(testkit.Root("godot-client", "demo", "levels", name+level.Suffix), 0)
	if err != nil {
		tb.Fatal(err)
	}
	return LayoutOf(loaded)
}

type player struct {
	State
	space  *Space
	number int64
}

func newPlayer(layout Layout, at Point) *player {
	p := &player{space: NewSpace(Build(layout)), State: State{Speed: PerStep(200), JumpSpeed: PerStep(400)}}
	p.space.Place(&p.State, at, 0)
	return p
}

func (p *player) hold(input Input, steps int) {
	for range steps {
		p.number++
		p.space.Step(&p.State, input, p.number)
	}
}

func (p *player) wantAt(t *testing.T, x, y float64) {
	t.Helper()
	if at := p.Position.Vec(); math.Abs(at.X-x) > 0.1 || math.Abs(at.Y-y) > 0.1 {
		t.Fatalf("the player is at (%.3f, %.3f), want (%v, %v)", at.X, at.Y, x, y)
	}
}

func randomInput(random *rand.Rand) Input {
	axis := func() int8 {
		if random.IntN(3) == 0 {
			return int8(random.IntN(2*FullTilt+1) - FullTilt)
		}
		return int8(FullTilt * (random.IntN(3) - 1))
	}
	return Input{axis(), axis(), random.IntN(2) == 0}
}

// rubble is a closed room of 800 px, whose sides have no thickness, strewn with segments and polygons at any angle.
func rubble(random *rand.Rand, mode level.Mode) Layout {
	layout := Layout{Tuning: defaults(mode)}
	corners := slab(0, 0, 800, 800).Points
	for i, corner := range corners {
		layout.Walls = append(layout.Walls, Wall{Points: []Point{corner, corners[(i+1)%4]}})
	}
	for range 30 {
		x, y, radius, turn := 100+random.Float64()*600, 100+random.Float64()*600, 2+random.Float64()*70, random.Float64()*math.Pi
		wall, sides := Wall{}, 2+random.IntN(6)
		for side := range sides {
			sin, cos := math.Sincos(turn + 2*math.Pi*float64(side)/float64(sides))
			wall.Points = append(wall.Points, px(x+radius*cos, y+radius*sin))
		}
		layout.Walls = append(layout.Walls, wall)
	}
	return layout
}

// maze is side × side tiles of 16 px, 40% of them solid.
func maze(side int) Layout {
	layout := Layout{Tuning: defaults(level.TopDown)}
	for row := range side {
		// With a seed for each row, a small maze is the corner of a large one.
		random := rand.New(rand.NewPCG(1, uint64(row)))
		for column := range side {
			if x, y := float64(column*16), float64(row*16); random.Float64() < 0.4 {
				layout.Walls = append(layout.Walls, slab(x, y, x+16, y+16))
			}
		}
	}
	return layout
}
