package rules

import (
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules/internal/nav"
)

// detour is how many times longer than the leash a path around walls may be.
const detour = 2

// reaim is how often a route follows its player. Close up, chasers go by sight.
const reaim = 400 * time.Millisecond

// ways holds the routes that a room's NPCs share.
type ways struct {
	room   *gameserver.Room
	grids  map[float64]*nav.Grid // by body radius
	chases perPlayer[map[chaseKey]*chase]
	budget nav.Budget
	solid  []bool // the named walls, as the grids know them
}

type chaseKey struct{ radius, length float64 }

type chase struct {
	*nav.Route
	aimedAt time.Time
}

func newWays(room *gameserver.Room) *ways {
	return &ways{
		room: room, grids: map[float64]*nav.Grid{}, chases: newPerPlayer[map[chaseKey]*chase](room),
		solid: make([]bool, len(room.Level().NamedWalls)),
	}
}

// update begins a tick. It has the grids learn the level afresh when a wall was switched.
func (w *ways) update() {
	for i, wall := range w.room.Level().NamedWalls {
		if solid := w.room.WallIsSolid(wall.ID); solid != w.solid[i] {
			w.solid[i] = solid
			for _, grid := range w.grids {
				grid.Forget()
			}
		}
	}
	w.budget.Refill()
}

func (w *ways) toPlace(goal gameserver.Vec, radius, length float64) *nav.Route {
	if w.grids[radius] == nil {
		w.grids[radius] = nav.NewGrid(w.room, radius, &w.budget)
	}
	route := w.grids[radius].NewRoute(length)
	route.Aim(goal)
	return route
}

func (w *ways) toPlayer(p *gameserver.Player, radius, length float64) *nav.Route {
	chases, key := w.chases.of(p), chaseKey{radius, length}
	if *chases == nil {
		*chases = map[chaseKey]*chase{}
	}
	c := (*chases)[key]
	if c == nil {
		c = &chase{Route: w.toPlace(p.Position(), radius, length)}
		(*chases)[key] = c
	}
	if now := w.room.Now(); c.IsSearching() {
		c.aimedAt = now
	} else if now.Sub(c.aimedAt) >= reaim {
		c.Aim(p.Position())
		c.aimedAt = now
	}
	return c.Route
}
