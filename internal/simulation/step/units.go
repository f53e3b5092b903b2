// Package step moves a player by one input, in integers, exactly as the
// add-on's movement/ scripts do:
//
//	geometry := step.Build(layout)
//	space := step.NewSpace(geometry)
//	space.Step(&state, step.Input{X: 127}, number)
//
// Shipped games hold their own copy, so a change to any result needs a new Version.
package step

import "math"

// Version names the step's rules and the packed geometry. A new one needs a new movewire.Version too.
const Version = 1

const (
	// PerSecond is how many steps make a second.
	PerSecond = 60
	// Unit is how many units of length make a pixel, or a metre in 3D.
	Unit = 1024
	// MaxSpeed bounds every velocity, in units a step, so that no product overflows.
	MaxSpeed = 128 * Unit
	// FullTilt is an input's axis when it is pushed all the way.
	FullTilt = 127

	// normalOne is the length of a plane's normal.
	normalOne = 1 << 20
	// whole is all of a move, as a fraction.
	whole = 1 << 16
	// Skin is the gap kept between a body and a wall, so that the seams
	// between tiles catch nothing. The body shrinks by as much.
	Skin = Unit / 16

	microsPerSecond = 1_000_000
)

// Point is a position or an offset, in units.
type Point struct{ X, Y int64 }

// Plus returns p + q.
func (p Point) Plus(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Minus returns p - q.
func (p Point) Minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

func (p Point) dot(q Point) int64 { return p.X*q.X + p.Y*q.Y }

// span is never less than the length of p.
func (p Point) span() int64 { return abs(p.X) + abs(p.Y) }

func (p Point) scaled(times, over int64) Point { return Point{p.X * times / over, p.Y * times / over} }

// along returns p without its part along a normal.
func (p Point) along(normal Point) Point {
	return p.Minus(normal.scaled(p.dot(normal)/normalOne, normalOne))
}

// Units rounds a length in pixels or metres.
func Units(length float64) int64 { return int64(math.Round(length * Unit)) }

// PerStep rounds a speed in pixels a second to units a step, within MaxSpeed.
func PerStep(speed float64) int64 {
	return int64(max(-MaxSpeed, min(MaxSpeed, math.Round(speed*Unit/PerSecond))))
}

// Time returns when a step ends, in microseconds since its room's start.
func Time(number int64) int64 { return number * microsPerSecond / PerSecond }

// At returns the last step that has ended by a time since its room's start.
func At(micros int64) int64 { return ((micros+1)*PerSecond - 1) / microsPerSecond }

func abs(n int64) int64 { return max(n, -n) }

// root is exact in both languages, since IEEE 754 fixes a square root's rounding.
func root(n int64) int64 { return int64(math.Sqrt(float64(n))) }
