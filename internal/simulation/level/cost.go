package level

import "fmt"

const (
	// MaxCost bounds what a small file can unfold into, so that any level is served within 1 GB.
	MaxCost = 9_000_000
	// CurveTolerance is how far the sides that stand for a curve may be off it.
	CurveTolerance = One / 32

	// mergeFrom spares smaller levels the merging, which changes a step's last bits.
	mergeFrom = 1 << 18
	// A placed tile takes a few bytes and some time to read, even if it merges away.
	tilesPerCost = 16
	// The walls of one tile share an outline, so their corners cost only time.
	cornersPerCost = 64
)

// Cost measures the level's walls against MaxCost, and stops counting past it. Each wall that is left after merging
// counts one. On top come the corners of each shape in the file, and a little for each placed tile.
func (l *Level) Cost() int {
	cost, walls := l.unmergedCost()
	if !l.IsMerged() || cost > MaxCost {
		return cost + walls
	}
	for shape := range l.MergedShapes() {
		if cost += shape.wallCost(); cost > MaxCost {
			break
		}
	}
	return cost
}

// IsMerged reports whether the level is so large that it is played on its MergedShapes.
func (l *Level) IsMerged() bool {
	_, walls := l.unmergedCost()
	return walls >= mergeFrom
}

// unmergedCost returns what merging does not change, and what the FixedShapes cost without it.
func (l *Level) unmergedCost() (base, walls int) {
	add := func(shapes []Shape, copies int) {
		for i := range shapes {
			base += shapes[i].corners(CurveTolerance) + copies/tilesPerCost
			if l.Stops(&shapes[i]) {
				walls += copies * shapes[i].wallCost()
			}
		}
	}
	for _, wall := range l.Walls {
		add(wall.Shapes, 1)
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
	return base, walls
}

func (s *Shape) wallCost() int { return 1 + s.corners(CurveTolerance)/cornersPerCost }

func (l *Level) checkCost() error {
	// Merging only lowers the cost, so most levels need not be walked.
	if base, walls := l.unmergedCost(); base+walls > MaxCost && l.Cost() > MaxCost {
		return fmt.Errorf("the level has over %d walls in all its layers, even after its solid tiles are merged; "+
			"split the level, or give no collision to tiles that nobody can reach", MaxCost)
	}
	return nil
}
