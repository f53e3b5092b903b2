package step

import (
	"encoding/binary"
	"math"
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

func (b box) low() Point  { return Point{int64(b.MinX), int64(b.MinY)} }
func (b box) high() Point { return Point{int64(b.MaxX), int64(b.MaxY)} }

type packedWall struct {
	box
	Shape int32
	Part  Part
}

const (
	shapeHeader = 3
	planeSize   = 3
	wallSize    = 6
)

// Build prepares a layout. Its lengths must fit 31 bits.
func Build(layout Layout) *Geometry {
	g := &Geometry{Tuning: layout.Tuning, Doors: layout.Doors, Tracks: layout.Tracks}
	// Counting first spares a large level the copies of a growing slice.
	count := 0
	for range layout.allWalls {
		count++
	}
	g.walls = make([]packedWall, 0, count)
	known := map[string]int32{}
	var key []byte
	for wall := range layout.allWalls {
		bounds := boundsOf(wall.Points)
		corner := bounds.low()
		key = binary.AppendVarint(binary.AppendVarint(key[:0], wall.Up.X), wall.Up.Y)
		for _, point := range wall.Points {
			key = binary.AppendVarint(binary.AppendVarint(key, point.X-corner.X), point.Y-corner.Y)
		}
		shape, seen := known[string(key)]
		if !seen {
			shape = g.addShape(wall, corner)
			known[string(key)] = shape
		}
		g.walls = append(g.walls, packedWall{bounds, shape, wall.Part})
	}
	g.grid = newGrid(len(g.walls), func(wall int) box { return g.reachOf(g.walls[wall]) })
	return g
}

// Size returns about how many bytes the geometry takes in memory.
func (g *Geometry) Size() int {
	return 4 * (wallSize*len(g.walls) + len(g.shapes) + len(g.grid.starts) + len(g.grid.entries))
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
	seen := map[Point]bool{{}: true, normals[0]: true, normals[1]: true, normals[2]: true, normals[3]: true}
	for i, point := range wall.Points {
		edge := wall.Points[(i+1)%len(wall.Points)].Minus(point)
		if normal := normalized(edge.Y, -edge.X); !seen[normal] {
			normals, seen[normal] = append(normals, normal), true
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
