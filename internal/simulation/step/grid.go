package step

// grid lists the walls that reach into each square cell, so that the cost of
// a query does not depend on the size of the level.
type grid struct {
	origin                  Point
	cellSize, columns, rows int64
	// The walls of cell i are entries[starts[i]:starts[i+1]].
	starts, entries []int32
}

const (
	smallestCell = 32 * Unit
	// Cells grow until the grid needs no more slots than these allow.
	baseSlots    = 1 << 16
	slotsPerWall = 8
)

func newGrid(reaches []box) grid {
	if len(reaches) == 0 {
		return grid{cellSize: smallestCell, columns: 1, rows: 1, starts: []int32{0, 0}}
	}
	all := reaches[0]
	for _, b := range reaches {
		all = box{min(all.MinX, b.MinX), min(all.MinY, b.MinY), max(all.MaxX, b.MaxX), max(all.MaxY, b.MaxY)}
	}
	g := grid{origin: Point{int64(all.MinX), int64(all.MinY)}}
	for g.cellSize = smallestCell; ; g.cellSize *= 2 {
		g.columns = (int64(all.MaxX)-g.origin.X)/g.cellSize + 1
		g.rows = (int64(all.MaxY)-g.origin.Y)/g.cellSize + 1
		slots := g.columns * g.rows
		for _, b := range reaches {
			first, last := g.cellsOf(b)
			slots += (last.X - first.X + 1) * (last.Y - first.Y + 1)
		}
		if slots <= baseSlots+slotsPerWall*int64(len(reaches)) {
			break
		}
	}
	g.fill(reaches)
	return g
}

func (g *grid) fill(reaches []box) {
	each := func(visit func(cell int64, wall int32)) {
		for wall, b := range reaches {
			first, last := g.cellsOf(b)
			for row := first.Y; row <= last.Y; row++ {
				for column := first.X; column <= last.X; column++ {
					visit(row*g.columns+column, int32(wall))
				}
			}
		}
	}
	g.starts = make([]int32, g.columns*g.rows+1)
	each(func(cell int64, _ int32) { g.starts[cell+1]++ })
	for cell := 1; cell < len(g.starts); cell++ {
		g.starts[cell] += g.starts[cell-1]
	}
	g.entries = make([]int32, g.starts[len(g.starts)-1])
	filled := make([]int32, len(g.starts))
	each(func(cell int64, wall int32) {
		g.entries[g.starts[cell]+filled[cell]] = wall
		filled[cell]++
	})
}

func (g *grid) cellsOf(b box) (first, last Point) {
	return g.cellAt(Point{int64(b.MinX), int64(b.MinY)}), g.cellAt(Point{int64(b.MaxX), int64(b.MaxY)})
}

// cellAt returns the column and row of the cell nearest to p.
func (g *grid) cellAt(p Point) Point {
	cell := p.Minus(g.origin).scaled(1, g.cellSize)
	return Point{max(0, min(g.columns-1, cell.X)), max(0, min(g.rows-1, cell.Y))}
}
