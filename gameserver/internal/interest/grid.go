package interest

import (
	"math"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// Grid sorts slots into square cells on the ground plane. The cells wrap
// around, so its memory follows the count of slots and not the world's size.
type Grid struct {
	perCell float64 // 1 / the side of a cell
	upright bool    // 3D: the ground is X and Z
	side    int     // cells along each axis; a power of two
	cells   [][]entry
	places  []place // by slot
	count   int
}

type entry struct {
	at   geom.Vec
	slot uint16
}

type place struct {
	cell, index int32
	used        bool
}

// slotsPerCell is the mean load at which the grid doubles its side.
const slotsPerCell = 4

// NewGrid returns an empty grid. Upright is true in 3D.
func NewGrid(cellSize float64, upright bool) *Grid {
	return &Grid{perCell: 1 / cellSize, upright: upright, side: 1, cells: make([][]entry, 1)}
}

// Put adds a slot at a position, or moves it there.
func (g *Grid) Put(slot uint16, at geom.Vec) {
	for len(g.places) <= int(slot) {
		g.places = append(g.places, place{})
	}
	u, v := g.ground(at)
	cell := g.cellAt(g.column(u), g.column(v))
	if old := g.places[slot]; old.used && int(old.cell) == cell {
		g.cells[cell][old.index].at = at
		return
	}
	g.Remove(slot)
	g.places[slot] = place{cell: int32(cell), index: int32(len(g.cells[cell])), used: true}
	g.cells[cell] = append(g.cells[cell], entry{at, slot})
	g.count++
	if g.count > slotsPerCell*len(g.cells) {
		g.double()
	}
}

// Remove takes a slot out, if it is in.
func (g *Grid) Remove(slot uint16) {
	if int(slot) >= len(g.places) || !g.places[slot].used {
		return
	}
	old := g.places[slot]
	cell := g.cells[old.cell]
	last := cell[len(cell)-1]
	cell[old.index] = last
	g.places[last.slot].index = old.index
	g.cells[old.cell] = cell[:len(cell)-1]
	g.places[slot].used = false
	g.count--
}

// Within calls found for each slot within radius of centre. Found must not change the grid.
func (g *Grid) Within(centre geom.Vec, radius float64, found func(slot uint16)) {
	g.cellsAround(centre, radius, func(cell []entry) {
		for _, candidate := range cell {
			if gap := candidate.at.Sub(centre); gap.Dot(gap) <= radius*radius {
				found(candidate.slot)
			}
		}
	})
}

// Mark adds to visible each slot within radius of centre, and each known slot
// within radius plus slack, so that nothing flickers at the edge.
func (g *Grid) Mark(centre geom.Vec, radius, slack float64, known, visible Set) {
	inner, outer := radius*radius, (radius+slack)*(radius+slack)
	g.cellsAround(centre, radius+slack, func(cell []entry) {
		for i := range cell {
			gap := cell[i].at.Sub(centre)
			distance := gap.Dot(gap)
			// Flags in place of branches: whether a neighbour is in view is a coin toss to the CPU.
			word, bit := cell[i].slot/WordBits, cell[i].slot%WordBits
			visible[word] |= flag(distance <= inner)<<bit | known[word]&(flag(distance <= outer)<<bit)
		}
	})
}

func flag(condition bool) uint64 {
	if condition {
		return 1
	}
	return 0
}

func (g *Grid) cellsAround(centre geom.Vec, radius float64, visit func([]entry)) {
	if g.count == 0 {
		return
	}
	u, v := g.ground(centre)
	left, top := g.column(u-radius), g.column(v-radius)
	right, bottom := min(g.column(u+radius), left+g.side-1), min(g.column(v+radius), top+g.side-1)
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			visit(g.cells[g.cellAt(column, row)])
		}
	}
}

func (g *Grid) ground(at geom.Vec) (u, v float64) {
	if g.upright {
		return at.X, at.Z
	}
	return at.X, at.Y
}

func (g *Grid) column(along float64) int {
	const farthest = 1 << 30
	return int(math.Floor(max(-farthest, min(farthest, along*g.perCell))))
}

func (g *Grid) cellAt(column, row int) int { return row&(g.side-1)*g.side + column&(g.side-1) }

func (g *Grid) double() {
	old := g.cells
	g.side *= 2
	g.cells, g.count = make([][]entry, g.side*g.side), 0
	clear(g.places)
	for _, cell := range old {
		for _, moved := range cell {
			g.Put(moved.slot, moved.at)
		}
	}
}
