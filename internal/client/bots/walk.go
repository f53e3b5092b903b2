package bots

import (
	"math"
	"math/rand/v2"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

const second = 1_000_000 // µs

// Walk says how bots move over the ground, in pixels or metres.
type Walk struct {
	// Speed is by default 200 px or 5 m a second. Where the server moves players, the level sets it.
	Speed float64
	// Roam is how far a bot goes along each axis from where it was put. By default it is five seconds' walk.
	Roam float64
	// AroundOrigin counts Roam from the origin, so that all bots share one square.
	AroundOrigin bool
	// Swerve turns every tick, and not every 1 to 3 s.
	Swerve bool
}

// Walker is one bot's way over a plane, in X and Y.
type Walker struct {
	Position geom.Vec
	// Heading has the length 1, once Advance was called.
	Heading geom.Vec

	walk           Walk
	random         *rand.Rand
	home           geom.Vec
	time, nextTurn int64
}

// Start returns a walker at a random place around the origin. The same number gives the same way.
func (w Walk) Start(number, dimensions int) *Walker {
	if w.Speed == 0 {
		if w.Speed = 200; dimensions == 3 {
			w.Speed = 5
		}
	}
	if w.Roam == 0 {
		w.Roam = 5 * w.Speed
	}
	random := rand.New(rand.NewPCG(uint64(number), 1))
	place := geom.Vec{X: 2*random.Float64() - 1, Y: 2*random.Float64() - 1}.Scale(w.Roam)
	return &Walker{Position: place, walk: w, random: random}
}

// Put moves the walker, which sets off anew. At a spawn point, that is its new home.
func (w *Walker) Put(place geom.Vec, spawn bool) {
	w.Position, w.Heading, w.nextTurn = place, geom.Vec{}, 0
	if spawn && !w.walk.AroundOrigin {
		w.home = place
	}
}

// Velocity is a second's way.
func (w *Walker) Velocity() geom.Vec { return w.Heading.Scale(w.walk.Speed) }

// Advance walks on up to a time in µs, and reports whether it then chose a new heading.
func (w *Walker) Advance(now int64) (turned bool) {
	now = max(now, w.time)
	w.Position, w.time = w.Position.Add(w.Velocity().Scale(float64(now-w.time)/second)), now
	if turned = w.walk.Swerve || now >= w.nextTurn; turned {
		w.Heading.Y, w.Heading.X = math.Sincos(2 * math.Pi * w.random.Float64())
		w.nextTurn = now + second + w.random.Int64N(2*second)
	}
	// Bouncing off the edge keeps a crowd evenly spread.
	away := w.Position.Sub(w.home)
	if math.Abs(away.X) > w.walk.Roam {
		w.Heading.X = math.Copysign(w.Heading.X, -away.X)
	}
	if math.Abs(away.Y) > w.walk.Roam {
		w.Heading.Y = math.Copysign(w.Heading.Y, -away.Y)
	}
	return turned
}
