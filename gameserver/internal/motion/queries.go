package motion

import (
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

const (
	// farthest bounds every coordinate that reaches the integer code.
	farthest = 1_000_000
	// rayWidth, in units, lets a ray meet a wall that has no thickness.
	rayWidth = 4
)

var everywhere = geom.Vec{X: farthest, Y: farthest, Z: farthest}

func clampVec(v, low, high geom.Vec) geom.Vec {
	return geom.Vec{X: max(low.X, min(high.X, v.X)), Y: max(low.Y, min(high.Y, v.Y)), Z: max(low.Z, min(high.Z, v.Z))}
}

// bounded returns v within reach. A vector that is not finite becomes zero.
func bounded(v geom.Vec) geom.Vec {
	if !v.IsFinite() {
		return geom.Vec{}
	}
	return clampVec(v, everywhere.Scale(-1), everywhere)
}

func pointOf(v geom.Vec) step.Point { return step.PointOf(bounded(v)) }

// probe meets the walls as they are after this tick's switches.
func (w *World) probe(half int64) step.Probe {
	return step.Probe{Half: step.Point{X: half, Y: half}, Step: w.now + 1, SolidOnly: true}
}

// SolidAt reports whether a point is in a wall or on its edge. One-way walls
// do not count, here or in the other queries, and a 3D level has no walls.
func (w *World) SolidAt(point geom.Vec) bool { return w.space.Overlaps(w.probe(1), pointOf(point)) }

// Raycast returns the place just before the first wall on a ray, or the ray's end and false.
func (w *World) Raycast(from, to geom.Vec) (geom.Vec, bool) {
	if w.arena.Level.Dimensions == 3 {
		return to, false
	}
	if stop, hit := w.space.Cast(w.probe(rayWidth), pointOf(from), pointOf(to)); hit {
		return stop.Vec(), true
	}
	return to, false
}

// Slide moves a square body that reaches radius each way, along the walls that it meets.
func (w *World) Slide(from, move geom.Vec, radius float64) geom.Vec {
	if w.arena.Level.Dimensions == 3 {
		return from.Add(move)
	}
	probe := w.probe(max(rayWidth, step.Units(min(radius, farthest))-step.Skin))
	return w.space.Slide(probe, w.space.Free(probe, pointOf(from)), pointOf(move)).Vec()
}
