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

// routes holds the paths around walls that a room's NPCs share.
type routes struct {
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

func newRoutes(room *gameserver.Room) *routes {
	return &routes{
		room: room, grids: map[float64]*nav.Grid{}, chases: newPerPlayer[map[chaseKey]*chase](room),
		solid: make([]bool, len(room.Level().NamedWalls)),
	}
}

// update begins a tick. It has the grids learn the level afresh when a wall was switched.
func (r *routes) update() {
	for i, wall := range r.room.Level().NamedWalls {
		if solid := r.room.WallIsSolid(wall.ID); solid != r.solid[i] {
			r.solid[i] = solid
			for _, grid := range r.grids {
				grid.Forget()
			}
		}
	}
	r.budget.Refill()
}

func (r *routes) toPlace(goal gameserver.Vec, radius, length float64) *nav.Route {
	if r.grids[radius] == nil {
		r.grids[radius] = nav.NewGrid(r.room, radius, &r.budget)
	}
	route := r.grids[radius].NewRoute(length)
	route.Aim(goal)
	return route
}

func (r *routes) toPlayer(p *gameserver.Player, radius, length float64) *nav.Route {
	chases, key := r.chases.of(p), chaseKey{radius, length}
	if *chases == nil {
		*chases = map[chaseKey]*chase{}
	}
	c := (*chases)[key]
	if c == nil {
		c = &chase{Route: r.toPlace(p.Position(), radius, length)}
		(*chases)[key] = c
	}
	if now := r.room.Now(); c.IsSearching() {
		c.aimedAt = now
	} else if now.Sub(c.aimedAt) >= reaim {
		c.Aim(p.Position())
		c.aimedAt = now
	}
	return c.Route
}
