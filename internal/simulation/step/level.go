package step

import (
	"iter"
	"math"

	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

const fenceThickness = 64 * Unit

// PointOf rounds a position in pixels.
func PointOf(v geom.Vec) Point { return Point{Units(v.X), Units(v.Y)} }

// Vec returns p in pixels.
func (p Point) Vec() geom.Vec { return geom.Vec{X: float64(p.X) / Unit, Y: float64(p.Y) / Unit} }

// LayoutOf rounds a level. Its doors are the level's NamedWalls, and its
// tracks are the Lifts and then the Traps, in their order.
func LayoutOf(source *level.Level) Layout {
	layout := Layout{Tuning: tuningOf(source)}
	if source.IsMerged() {
		layout.Many = mergedWalls(source)
	} else {
		for shape, offset := range source.FixedShapes() {
			layout.addShape(shape, offset.Vec(), 0)
		}
	}
	addNode := func(node *level.Node, offset geom.Vec, part Part) {
		for i := range node.Shapes {
			if source.Stops(&node.Shapes[i]) {
				layout.addShape(&node.Shapes[i], offset, part)
			}
		}
	}
	for i, door := range source.NamedWalls {
		layout.Doors = append(layout.Doors, Door{ID: door.ID, Solid: door.Solid})
		addNode(door.Node, geom.Vec{}, DoorPart(i))
	}
	for i, lift := range source.Lifts {
		layout.Tracks = append(layout.Tracks, trackOf(lift))
		addNode(lift.Node, lift.Route[0].Sub(lift.Position), LiftPart(i))
	}
	for _, trap := range source.Traps {
		layout.Tracks = append(layout.Tracks, trackOf(trap))
	}
	if source.Mode == level.TopDown && !source.Bounds.IsEmpty() {
		layout.fence(PointOf(source.Bounds.Min), PointOf(source.Bounds.Max))
	}
	return layout
}

// mergedWalls yields a large level's fixed walls. Clients get the result, so they need know nothing of merging.
func mergedWalls(source *level.Level) iter.Seq[Wall] {
	return func(yield func(Wall) bool) {
		tiles := map[*level.Shape]Wall{}
		var points []Point
		for shape, at := range source.MergedShapes() {
			wall, known := tiles[shape]
			if !known {
				wall = wallOf(shape, geom.Vec{}, 0)
				if at != (level.Point{}) { // Only a tile's shape comes again unchanged.
					tiles[shape] = wall
				}
			}
			offset := PointOf(at.Vec())
			points = points[:0]
			for _, point := range wall.Points {
				points = append(points, point.Plus(offset))
			}
			if wall.Points = points; !yield(wall) {
				return
			}
		}
	}
}

func (l *Layout) addShape(shape *level.Shape, offset geom.Vec, part Part) {
	l.Walls = append(l.Walls, wallOf(shape, offset, part))
}

func wallOf(shape *level.Shape, offset geom.Vec, part Part) Wall {
	outline := shape.Polygon(level.CurveTolerance)
	wall := Wall{Points: make([]Point, len(outline)), Up: Point{-int64(shape.OneWay.X), -int64(shape.OneWay.Y)}, Part: part}
	for i, point := range outline {
		wall.Points[i] = PointOf(point.Vec()).Plus(PointOf(offset))
	}
	return wall
}

func (l *Layout) fence(low, high Point) {
	outerLow, outerHigh := low.Minus(Point{fenceThickness, fenceThickness}), high.Plus(Point{fenceThickness, fenceThickness})
	l.Walls = append(l.Walls,
		Box(outerLow, Point{outerHigh.X, low.Y}), Box(Point{outerLow.X, high.Y}, outerHigh),
		Box(outerLow, Point{low.X, outerHigh.Y}), Box(Point{high.X, outerLow.Y}, outerHigh))
}

// Box returns a fixed wall between two corners.
func Box(low, high Point) Wall {
	return Wall{Points: []Point{low, {high.X, low.Y}, high, {low.X, high.Y}}}
}

func tuningOf(source *level.Level) Tuning {
	settings := source.Settings
	gain := func(perSecond float64) int64 { return int64(math.Ceil(perSecond * Unit / PerSecond / PerSecond)) }
	// A rate of zero means at once, which is more than any change of velocity.
	rate := func(perSecond, share float64) int64 {
		if perSecond == 0 && share > 0 {
			return 4 * MaxSpeed
		}
		return gain(perSecond * share)
	}
	return Tuning{
		Platformer: source.Mode == level.Platformer,
		HalfWidth:  max(Units(settings.BodyWidth/2), 2*Skin), HalfHeight: max(Units(settings.BodyHeight/2), 2*Skin),
		OffsetX: Units(settings.BodyOffsetX), OffsetY: Units(settings.BodyOffsetY),
		Acceleration: rate(settings.Acceleration, 1), AirAcceleration: rate(settings.Acceleration, settings.AirControl),
		Friction: rate(settings.Friction, 1), AirFriction: rate(settings.Friction, settings.AirControl),
		Gravity: gain(settings.Gravity), MaxFall: PerStep(settings.MaxFallSpeed),
		AirJumps: int64(settings.AirJumps), JumpCut: Units(settings.JumpCut),
		CoyoteSteps: int64(math.Round(settings.CoyoteTime * PerSecond)),
		BufferSteps: int64(math.Round(settings.JumpBuffer * PerSecond)),
		// The extra unit lets a slope of exactly the limit count, after rounding.
		Slope: Units(math.Tan(settings.MaxSlope*math.Pi/180)) + 1,
	}
}

func trackOf(mover level.Mover) Track {
	repeats := map[level.Repeat]Repeat{level.Loop: Loop, level.BackAndForth: BackAndForth, level.Once: Once}
	track := Track{ID: mover.ID, Repeat: repeats[mover.Repeat], Running: mover.Autostart, HeadStart: int64(mover.HeadStart * microsPerSecond)}
	var length float64
	for i, point := range mover.Route {
		micros := int64(0)
		if i > 0 {
			if mover.Speed == 0 {
				break
			}
			length += point.DistanceTo(mover.Route[i-1])
			previous := track.Points[i-1][3]
			micros = max(previous+1, int64(min(math.Round(length/mover.Speed*microsPerSecond), float64(previous+longestLeg))))
		}
		track.Points = append(track.Points, Waypoint{Units(point.X), Units(point.Y), Units(point.Z), micros})
	}
	return track
}
