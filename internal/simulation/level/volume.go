package level

import (
	"math"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// Form is the kind of a Volume.
type Form string

// The forms. A Cylinder stands along its second axis.
const (
	Cuboid   Form = "box"
	Sphere   Form = "sphere"
	Cylinder Form = "cylinder"
)

// Volume is a shape of a node in a 3D level.
type Volume struct {
	Form   Form
	Centre geom.Vec
	// Axes lead from the centre to the surface, at right angles to each other.
	Axes [3]geom.Vec
}

// Touches reports whether point is inside v once each axis is longer by margin.
func (v *Volume) Touches(point geom.Vec, margin float64) bool {
	var local [3]float64
	for i, axis := range v.Axes {
		local[i] = math.Abs(point.Sub(v.Centre).Dot(axis.Normalized())) / (axis.Length() + margin)
	}
	switch v.Form {
	case Sphere:
		return math.Hypot(math.Hypot(local[0], local[2]), local[1]) <= 1
	case Cylinder:
		return math.Hypot(local[0], local[2]) <= 1 && local[1] <= 1
	default:
		return max(local[0], local[1], local[2]) <= 1
	}
}
