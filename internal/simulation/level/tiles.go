package level

import "iter"

// Tiles is a layer of a tile map. It keeps the file's rows, at a byte or so for each cell.
type Tiles struct {
	// Path is the layer's node path.
	Path string
	// Table holds the shapes of each kind of tile, relative to a cell's At.
	Table [][]Shape

	grid    tileGrid
	indexOf map[rune]int
	rows    []tileRow
	// placed counts the cells of each kind.
	placed []int
}

// Cell is one placed tile.
type Cell struct {
	At Point
	// Tile is an index into Table.
	Tile int
}

type tileRow struct {
	X     int32  `json:"x"`
	Y     int32  `json:"y"`
	Cells string `json:"cells"`
	// reach holds every shape of the row.
	reach Box
}

// Cells yields the placed tiles, in the file's order.
func (t *Tiles) Cells() iter.Seq[Cell] { return t.cellsOf(func(*tileRow) bool { return true }) }

// cellsNear leaves out the rows that cannot touch box.
func (t *Tiles) cellsNear(box Box) iter.Seq[Cell] {
	return t.cellsOf(func(row *tileRow) bool {
		return row.reach.Min.X <= box.Max.X && row.reach.Max.X >= box.Min.X && row.reach.Min.Y <= box.Max.Y && row.reach.Max.Y >= box.Min.Y
	})
}

func (t *Tiles) cellsOf(wanted func(*tileRow) bool) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i := range t.rows {
			if !wanted(&t.rows[i]) {
				continue
			}
			for x, symbol := range t.rows[i].symbols() {
				at, _ := t.grid.place(x, int(t.rows[i].Y)) // Loading has checked it.
				if !yield(Cell{At: at, Tile: t.indexOf[symbol]}) {
					return
				}
			}
		}
	}
}

// symbols yields the column and the character of each cell that is not empty.
func (r *tileRow) symbols() iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		x := int(r.X)
		for _, symbol := range r.Cells {
			if symbol != emptyCell && !yield(x, symbol) {
				return
			}
			x++
		}
	}
}
