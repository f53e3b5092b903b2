package nav

import (
	"math"

	"github.com/tickhall/tickhall/gameserver"
)

// Route leads to one goal from anywhere within a length of path. It searches
// outward from the goal, and only as far as the farthest one who has asked.
type Route struct {
	grid     *Grid
	maxSteps uint16
	goal     gameserver.Vec
	era      int
	// steps holds, by cell, one more than the steps to the goal, or zero if not reached.
	steps []uint16
	// reached lists cells in the order found. Those from searched on are the frontier.
	reached  []int32
	searched int
}

// NewRoute returns a route with no goal. It finds no path longer than maxLength.
func (g *Grid) NewRoute(maxLength float64) *Route {
	return &Route{grid: g, maxSteps: uint16(min(maxLength/g.size+2, math.MaxUint16-1)), era: g.era}
}

// Aim sets the goal. It costs nothing while the goal stays in one cell.
func (r *Route) Aim(goal gameserver.Vec) {
	if r.era == r.grid.era && len(r.reached) > 0 && r.grid.keyOf(goal) == r.grid.keyOf(r.goal) {
		return
	}
	for _, index := range r.reached {
		r.steps[index] = 0
	}
	r.goal, r.era, r.reached, r.searched = goal, r.grid.era, r.reached[:0], 0
	if index := r.grid.near(goal); index != none {
		r.reach(index, 1)
	}
}

// Next returns the point to head for from a position, or false if there is no way.
func (r *Route) Next(from gameserver.Vec) (gameserver.Vec, bool) {
	if r.era != r.grid.era {
		r.Aim(r.goal)
	}
	here := r.grid.near(from)
	if here == none {
		return from, false
	}
	for r.stepsFrom(here) == 0 {
		if !r.search() {
			return from, false
		}
	}
	next := r.downhill(here)
	if next == none {
		return r.goal, true
	}
	if point, way := r.grid.toward(from, next); way {
		return point, true
	}
	// From its own cell's waypoint there is a way, or the two would not be linked.
	point, _ := r.grid.toward(from, here)
	return point, true
}

// downhill returns a neighbour that is a step nearer. Of two, it takes the one
// nearer as the crow flies, so that open ground is crossed on the diagonal.
func (r *Route) downhill(from int32) int32 {
	best, nearest := int32(none), math.Inf(1)
	for _, link := range r.grid.linksOf(from) {
		if link == none || r.stepsFrom(link) == 0 || r.stepsFrom(link) >= r.stepsFrom(from) {
			continue
		}
		if gap := r.grid.cells[link].waypoint.Sub(r.goal); gap.Dot(gap) < nearest {
			best, nearest = link, gap.Dot(gap)
		}
	}
	return best
}

// search takes one cell off the frontier, and reports false when there is none.
func (r *Route) search() bool {
	if r.searched == len(r.reached) {
		return false
	}
	index := r.reached[r.searched]
	r.searched++
	if steps := r.steps[index]; steps < r.maxSteps {
		for _, link := range r.grid.linksOf(index) {
			if link != none && r.stepsFrom(link) == 0 {
				r.reach(link, steps+1)
			}
		}
	}
	return true
}

func (r *Route) stepsFrom(index int32) uint16 {
	if int(index) >= len(r.steps) {
		return 0
	}
	return r.steps[index]
}

func (r *Route) reach(index int32, steps uint16) {
	if missing := int(index) + 1 - len(r.steps); missing > 0 {
		r.steps = append(r.steps, make([]uint16, missing)...)
	}
	r.steps[index] = steps
	r.reached = append(r.reached, index)
}
