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
	// queued is set while the search waits for the budget, to go on as far as the cell wanted.
	queued bool
	wanted int32
}

// Outcome says how far a search has come.
type Outcome int

// The outcomes. Searching means that the tick's budget ran out: ask again in the next.
const (
	Found Outcome = iota
	NoWay
	Searching
)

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
	r.wanted = none
	if index := r.grid.near(goal); index != none {
		r.reach(index, 1)
	}
}

// IsSearching reports whether someone waits for the search. A new goal would make them wait afresh.
func (r *Route) IsSearching() bool { return r.queued }

// Next returns the point to head for from a position, if the outcome is Found.
func (r *Route) Next(from gameserver.Vec) (gameserver.Vec, Outcome) {
	if r.era != r.grid.era {
		r.Aim(r.goal)
	}
	here := r.grid.near(from)
	if here == none {
		return from, NoWay
	}
	if outcome := r.searchFor(here); outcome != Found {
		if outcome == Searching {
			r.grid.budget.postpone(r, here)
		}
		return from, outcome
	}
	next := r.downhill(here)
	if next == none {
		return r.goal, Found
	}
	if point, way := r.grid.toward(from, next); way {
		return point, Found
	}
	// From its own cell's waypoint there is a way, or the two would not be linked.
	point, _ := r.grid.toward(from, here)
	return point, Found
}

// downhill returns a neighbour that is a step nearer. Of two, it takes the one
// nearer as the crow flies, so that open ground is crossed on the diagonal.
func (r *Route) downhill(from int32) int32 {
	best, nearest := int32(none), math.Inf(1)
	for _, edge := range r.grid.edgesOf(from) {
		if edge == none || r.stepsFrom(edge) == 0 || r.stepsFrom(edge) >= r.stepsFrom(from) {
			continue
		}
		if gap := r.grid.cells[edge].waypoint.Sub(r.goal); gap.Dot(gap) < nearest {
			best, nearest = edge, gap.Dot(gap)
		}
	}
	return best
}

func (r *Route) searchFor(wanted int32) Outcome {
	for r.stepsFrom(wanted) == 0 {
		switch {
		case r.searched == len(r.reached):
			return NoWay
		case r.grid.budget.left <= 0:
			return Searching
		}
		r.search()
	}
	return Found
}

// search takes one cell off the frontier.
func (r *Route) search() {
	r.grid.budget.left--
	index := r.reached[r.searched]
	r.searched++
	if steps := r.steps[index]; steps < r.maxSteps {
		for _, edge := range r.grid.edgesOf(index) {
			if edge != none && r.stepsFrom(edge) == 0 {
				r.reach(edge, steps+1)
			}
		}
	}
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
