// Package geom holds the vector that 2D and 3D levels share.
package geom

import "math"

// Vec is a position, velocity or rotation. In 2D, positions are in pixels, Y
// points down and Z is zero. In 3D they are in metres and Y points up.
type Vec struct{ X, Y, Z float64 }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v with each part multiplied by factor.
func (v Vec) Scale(factor float64) Vec { return Vec{v.X * factor, v.Y * factor, v.Z * factor} }

// Dot returns the dot product of v and w.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Length returns how long v is.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// DistanceTo returns how far w is from v.
func (v Vec) DistanceTo(w Vec) float64 { return w.Sub(v).Length() }

// Normalized returns v at length one. The zero vector stays zero.
func (v Vec) Normalized() Vec {
	length := v.Length()
	if length == 0 {
		return Vec{}
	}
	return v.Scale(1 / length)
}

// Lerp returns the point a share of the way from v to w.
func (v Vec) Lerp(w Vec, share float64) Vec { return v.Add(w.Sub(v).Scale(share)) }

// IsFinite reports whether no part of v is NaN or infinite.
func (v Vec) IsFinite() bool { return v.X*0 == 0 && v.Y*0 == 0 && v.Z*0 == 0 }
