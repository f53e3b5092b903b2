package wire

import (
	"math"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// Space is a level's count of dimensions, which sets the wire's unit of length.
type Space int

// The two spaces.
const (
	Flat  Space = 2
	Solid Space = 3
)

// Units is a position, or a velocity per second, in the wire's whole units.
type Units [3]int32

// Rotation holds the angles about x, y and z, where 65,536 is a full turn.
// A 2D rotation is about z.
type Rotation [3]uint16

// Line is straight motion at a steady velocity, from Position at Tick.
type Line struct {
	Tick     int64
	Position Units
	Velocity Units
}

const (
	unitsPerPixel = 16
	unitsPerMetre = 1024
	fullTurn      = 1 << 16
)

// Unit returns the length of one unit, in pixels or metres.
func (s Space) Unit() float64 {
	if s == Solid {
		return 1.0 / unitsPerMetre
	}
	return 1.0 / unitsPerPixel
}

// Quantise rounds v to whole units, holding it inside their range.
func (s Space) Quantise(v geom.Vec) Units {
	scale := 1 / s.Unit()
	round := func(part float64) int32 {
		return int32(max(math.MinInt32, min(math.MaxInt32, math.Round(part*scale))))
	}
	if s == Flat {
		return Units{round(v.X), round(v.Y)}
	}
	return Units{round(v.X), round(v.Y), round(v.Z)}
}

// Vec returns units in pixels or metres.
func (s Space) Vec(units Units) geom.Vec {
	return geom.Vec{X: float64(units[0]), Y: float64(units[1]), Z: float64(units[2])}.Scale(s.Unit())
}

// At returns where line is at a tick, in pixels or metres.
func (s Space) At(line Line, tick int64) geom.Vec {
	return s.Vec(line.Position).Add(s.Vec(line.Velocity).Scale(float64(tick-line.Tick) / TicksPerSecond))
}

// QuantiseRotation rounds Euler angles in radians. In 2D only Z counts.
func (s Space) QuantiseRotation(angles geom.Vec) Rotation {
	round := func(angle float64) uint16 {
		turns := angle / (2 * math.Pi)
		return uint16(int32(math.Round((turns - math.Floor(turns)) * fullTurn)))
	}
	if s == Flat {
		return Rotation{2: round(angles.Z)}
	}
	return Rotation{round(angles.X), round(angles.Y), round(angles.Z)}
}

// Angles returns the rotation in radians, from -π up to π.
func (r Rotation) Angles() geom.Vec {
	signed := geom.Vec{X: float64(int16(r[0])), Y: float64(int16(r[1])), Z: float64(int16(r[2]))}
	return signed.Scale(2 * math.Pi / fullTurn)
}

// unitsAt is one axis of the line at a tick, rounded as a nudge's base is.
func (l Line) unitsAt(axis int, tick int64) int64 {
	return int64(l.Position[axis]) + int64(l.Velocity[axis])*(tick-l.Tick)/TicksPerSecond
}
