package step

import (
	"encoding/binary"
	"math"
	"slices"
)

// Geometry is a level's walls, ready for queries. It never changes, so rooms share it.
type Geometry struct {
	Tuning Tuning
	Doors  []Door
	Tracks []Track

	walls []packedWall
	// shapes holds, for each distinct shape, a count of planes and the one-way
	// direction, then each plane's normal and its distance from the wall's low corner.
	shapes []int32
	grid   grid
}

type box struct{ MinX, MinY, MaxX, MaxY int32 }

type packedWall struct {
	box
	Shape int32
	Part  Part
}

const (
	shapeHeader = 3
	planeSize   = 3
)

// Build prepares a layout. Its lengths must fit 31 bits.
func Build(layout Layout) *Geometry {
	g := &Geometry{Tuning: layout.Tuning, Doors: layout.Doors, Tracks: layout.Tracks}
	g.walls = make([]packedWall, len(layout.Walls))
	reaches := make([]box, len(layout.Walls))
	known := map[string]int32{}
	var key []byte
	for i, wall := range layout.Walls {
		bounds := boundsOf(wall.Points)
		corner := Point{int64(bounds.MinX), int64(bounds.MinY)}
		key = binary.AppendVarint(binary.AppendVarint(key[:0], wall.Up.X), wall.Up.Y)
		for _, point := range wall.Points {
			key = binary.AppendVarint(binary.AppendVarint(key, point.X-corner.X), point.Y-corner.Y)
		}
		shape, seen := known[string(key)]
		if !seen {
			shape = g.addShape(wall, corner)
			known[string(key)] = shape
		}
		g.walls[i] = packedWall{bounds, shape, wall.Part}
		reaches[i] = g.reachOf(g.walls[i])
	}
	g.grid = newGrid(reaches)
	return g
}

func boundsOf(points []Point) box {
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	narrow := func(n int64) int32 { return int32(max(math.MinInt32, min(math.MaxInt32, n))) }
	return box{narrow(low.X), narrow(low.Y), narrow(high.X), narrow(high.Y)}
}

// reachOf bounds every place where a wall can be.
func (g *Geometry) reachOf(wall packedWall) box {
	if wall.Part >= 0 {
		return wall.box
	}
	var corners []Point
	path := g.Tracks[wall.Part.lift()].Points
	for _, waypoint := range path {
		offset := Point{waypoint[0] - path[0][0], waypoint[1] - path[0][1]}
		corners = append(corners,
			offset.Plus(Point{int64(wall.MinX), int64(wall.MinY)}),
			offset.Plus(Point{int64(wall.MaxX), int64(wall.MaxY)}))
	}
	return boundsOf(corners)
}

func (g *Geometry) addShape(wall Wall, corner Point) int32 {
	start := int32(len(g.shapes))
	normals := normalsOf(wall)
	up := normalized(wall.Up.X, wall.Up.Y)
	g.shapes = append(g.shapes, int32(len(normals)), int32(up.X), int32(up.Y))
	for _, normal := range normals {
		farthest := int64(math.MinInt64)
		for _, point := range wall.Points {
			farthest = max(farthest, normal.dot(point.Minus(corner)))
		}
		distance := int64(math.Round(float64(farthest) / normalOne))
		g.shapes = append(g.shapes, int32(normal.X), int32(normal.Y), int32(min(distance, math.MaxInt32)))
	}
	return start
}

// normalsOf returns the directions in which planes bound a wall. With the four
// axes among them, moving each plane out by a box gives exactly where that box overlaps.
func normalsOf(wall Wall) []Point {
	normals := []Point{{0, -normalOne}, {0, normalOne}, {-normalOne, 0}, {normalOne, 0}}
	for i, point := range wall.Points {
		edge := wall.Points[(i+1)%len(wall.Points)].Minus(point)
		if normal := normalized(edge.Y, -edge.X); normal != (Point{}) && !slices.Contains(normals, normal) {
			normals = append(normals, normal)
		}
	}
	return normals
}

func normalized(dx, dy int64) Point {
	x, y := float64(dx), float64(dy)
	length := math.Hypot(x, y)
	if length == 0 {
		return Point{}
	}
	return Point{int64(math.Round(x / length * normalOne)), int64(math.Round(y / length * normalOne))}
}
