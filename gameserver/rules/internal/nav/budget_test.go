package nav

import (
	"testing"

	"github.com/tickhall/tickhall/gameserver"
)

type vec = gameserver.Vec

// plain is a level with no walls.
type plain struct{}

func (plain) Raycast(_, to vec) (vec, bool)         { return to, false }
func (plain) InWall(vec) bool                       { return false }
func (plain) Slide(from, motion vec, _ float64) vec { return from.Add(motion) }

func TestALongSearchIsSpreadOverTicksAndKeepsItsTurn(t *testing.T) {
	var budget Budget
	grid := NewGrid(plain{}, 6, &budget)
	greedy, long := grid.NewRoute(2000), grid.NewRoute(2000)
	long.Aim(vec{})
	for tick := range 100 {
		known := len(grid.cells)
		budget.Refill()
		// This one asks first, and always for new ground.
		if !greedy.IsSearching() {
			greedy.Aim(vec{Y: float64(tick+1) * 10_000})
		}
		greedy.Next(greedy.goal.Add(vec{X: 600}))
		next, outcome := long.Next(vec{X: 1600})
		// A cell that is searched may bring in a few more at the frontier.
		if learnt := len(grid.cells) - known; learnt > 2*perTick/surveyCost {
			t.Fatalf("tick %d surveyed %d cells", tick, learnt)
		}
		if outcome != Searching {
			if outcome != Found || next.X >= 1600 {
				t.Fatalf("the way leads to %v, with the outcome %d", next, outcome)
			}
			return
		}
	}
	t.Fatal("the search never ended")
}

func TestASearchThatWaitsOutlivesAChangeOfTheWalls(t *testing.T) {
	var budget Budget
	grid := NewGrid(plain{}, 6, &budget)
	route := grid.NewRoute(2000)
	route.Aim(vec{})
	for tick := range 100 {
		if tick == 2 {
			grid.Forget()
		}
		budget.Refill()
		if _, outcome := route.Next(vec{X: 1000}); outcome != Searching {
			if outcome != Found || tick <= 2 {
				t.Fatalf("the outcome is %d in tick %d", outcome, tick)
			}
			return
		}
	}
	t.Fatal("the search never ended")
}
