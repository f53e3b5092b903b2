package level

import (
	"iter"
	"math"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// Fixed is a length in thousandths of a pixel or metre.
type Fixed int64

// One is one pixel or metre.
const One Fixed = 1000

// Float returns f in pixels or metres.
func (f Fixed) Float() float64 { return float64(f) / float64(One) }

// Point is a place in a 2D level.
type Point struct{ X, Y Fixed }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Vec returns p in pixels.
func (p Point) Vec() geom.Vec { return geom.Vec{X: p.X.Float(), Y: p.Y.Float()} }

// Shape is everything within Radius of a convex outline. So one point makes a
// circle, two a segment or a capsule, and more a polygon, whose Radius is zero.
type Shape struct {
	// Points go clockwise on the screen: with Y down, each turn has a positive
	// cross product.
	Points []Point
	Radius Fixed
	// Layer holds the collision layers. The shape stops players only if it
	// shares one with Settings.CollisionMask.
	Layer uint32
	// OneWay, unless zero, is the only direction of travel that the shape
	// stops, at length One. For an ordinary platform it is {0, One}.
	OneWay Point
}

// Wall is a static body.
type Wall struct {
	// Path is the body's node path.
	Path   string
	Shapes []Shape
}

// FixedShapes yields each shape of Walls and Tiles that stops players, with
// the offset to add to its points. Tiles of one kind yield the same pointer.
func (l *Level) FixedShapes() iter.Seq2[*Shape, Point] {
	return func(yield func(*Shape, Point) bool) {
		each := func(shapes []Shape, at Point) bool {
			for i := range shapes {
				if l.Stops(&shapes[i]) && !yield(&shapes[i], at) {
					return false
				}
			}
			return true
		}
		for _, wall := range l.Walls {
			if !each(wall.Shapes, Point{}) {
				return
			}
		}
		for _, tiles := range l.Tiles {
			for cell := range tiles.Cells() {
				if !each(tiles.Table[cell.Tile], cell.At) {
					return
				}
			}
		}
	}
}

// Stops reports whether shape is on a layer that players collide with.
func (l *Level) Stops(shape *Shape) bool { return shape.Layer&l.Settings.CollisionMask != 0 }

// Distance returns how far point is outside s, in pixels. Inside it is negative.
func (s *Shape) Distance(point geom.Vec) float64 {
	point.Z = 0
	nearest, inside := math.Inf(1), len(s.Points) > 2
	from := s.Points[len(s.Points)-1].Vec()
	for _, corner := range s.Points {
		to := corner.Vec()
		edge, reach := to.Sub(from), point.Sub(from)
		inside = inside && edge.X*reach.Y >= edge.Y*reach.X
		if length := edge.Dot(edge); length > 0 {
			reach = reach.Sub(edge.Scale(min(max(reach.Dot(edge)/length, 0), 1)))
		}
		nearest, from = min(nearest, reach.Length()), to
	}
	if inside {
		nearest = -nearest
	}
	return nearest - s.Radius.Float()
}

// corners returns the length of Polygon.
func (s *Shape) corners(tolerance Fixed) int {
	if s.Radius == 0 {
		return len(s.Points)
	}
	radius := float64(s.Radius)
	return 4 * int(math.Ceil(math.Pi/4/math.Acos(radius/(radius+float64(tolerance)))))
}

// Polygon returns the outline of s, clockwise. Round parts become sides that
// are within tolerance of the curve. A segment stays two points.
func (s *Shape) Polygon(tolerance Fixed) []Point {
	if s.Radius == 0 {
		return s.Points
	}
	// Sides are tangents, so a body rests on a circle's top at its true height.
	radius := float64(s.Radius)
	perQuarter := s.corners(tolerance) / 4
	turn := math.Pi / 2 / float64(perQuarter)
	reach := radius / math.Cos(turn/2)
	first, last := s.Points[0], s.Points[len(s.Points)-1]
	heading := math.Atan2(float64(last.Y-first.Y), float64(last.X-first.X))
	outline := make([]Point, 4*perQuarter)
	for i := range outline {
		centre := last
		if i >= 2*perQuarter {
			centre = first
		}
		sin, cos := math.Sincos(heading - math.Pi/2 + (float64(i)+0.5)*turn)
		outline[i] = centre.Add(Point{Fixed(math.Round(cos * reach)), Fixed(math.Round(sin * reach))})
	}
	return outline
}
