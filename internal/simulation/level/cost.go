package level

import "fmt"

const (
	// MaxCost bounds what a small file can unfold into, so that any level is served within 1 GB.
	MaxCost = 9_000_000
	// CurveTolerance is how far the sides that stand for a curve may be off it.
	CurveTolerance = One / 32
)

// Cost measures the level's walls against MaxCost. A shape counts one for each corner. A tile's shapes
// count so once, as all its cells share them, and in each cell one for every four corners.
func (l *Level) Cost() int {
	cost := 0
	add := func(shapes []Shape, cells int) {
		// Past the limit the count stops, since finding the corners of curves is itself costly.
		for i := 0; i < len(shapes) && cost <= MaxCost; i++ {
			corners := len(shapes[i].Polygon(CurveTolerance))
			cost += corners + cells*((corners+3)/4)
		}
	}
	for _, wall := range l.Walls {
		add(wall.Shapes, 0)
	}
	for _, tiles := range l.Tiles {
		for kind, shapes := range tiles.Table {
			add(shapes, tiles.placed[kind])
		}
	}
	for _, wall := range l.NamedWalls {
		add(wall.Shapes, 0)
	}
	for _, lift := range l.Lifts {
		add(lift.Shapes, 0)
	}
	return cost
}

func (l *Level) checkCost() error {
	if l.Cost() > MaxCost {
		return fmt.Errorf("the level's walls are over the limit, which is as much as %d square tiles in all layers; "+
			"split the level, or give no collision to tiles that nobody can reach", MaxCost)
	}
	return nil
}
