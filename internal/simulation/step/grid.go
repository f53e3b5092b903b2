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
	maxSlots     = 24 << 20
)

func newGrid(walls int, reach func(wall int) box) grid {
	if walls == 0 {
		return grid{cellSize: smallestCell, columns: 1, rows: 1, starts: []int32{0, 0}}
	}
	all := reach(0)
	for wall := range walls {
		b := reach(wall)
		all = box{min(all.MinX, b.MinX), min(all.MinY, b.MinY), max(all.MaxX, b.MaxX), max(all.MaxY, b.MaxY)}
	}
	g := grid{origin: Point{int64(all.MinX), int64(all.MinY)}}
	for g.cellSize = smallestCell; ; g.cellSize *= 2 {
		g.columns = (int64(all.MaxX)-g.origin.X)/g.cellSize + 1
		g.rows = (int64(all.MaxY)-g.origin.Y)/g.cellSize + 1
		slots := g.columns * g.rows
		most := min(baseSlots+slotsPerWall*int64(walls), maxSlots)
		for wall := 0; wall < walls && slots <= most; wall++ {
			first, last := g.cellsOf(reach(wall))
			slots += (last.X - first.X + 1) * (last.Y - first.Y + 1)
		}
		if slots <= most {
			break
		}
	}
	g.fill(walls, reach)
	return g
}

func (g *grid) fill(walls int, reach func(wall int) box) {
	each := func(visit func(cell int64, wall int32)) {
		for wall := range walls {
			first, last := g.cellsOf(reach(wall))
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
	return g.cellAt(b.low()), g.cellAt(b.high())
}

// cellAt returns the column and row of the cell nearest to p.
func (g *grid) cellAt(p Point) Point {
	cell := p.Minus(g.origin).scaled(1, g.cellSize)
	return Point{max(0, min(g.columns-1, cell.X)), max(0, min(g.rows-1, cell.Y))}
}
