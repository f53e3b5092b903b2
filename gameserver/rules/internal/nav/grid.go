// Package nav finds ways around the walls of a 2D level. It learns the level
// only where it is asked, and one search from a goal serves all who seek it.
//
//	route := nav.NewGrid(room, radius, budget).NewRoute(600)
//	route.Aim(player.Position())
//	budget.Refill() // each tick
//	next, outcome := route.Next(npc.Position())
package nav

import (
	"math"

	"github.com/tickhall/tickhall/gameserver"
)

// Walls is what a grid asks of a room.
type Walls interface {
	Raycast(from, to gameserver.Vec) (point gameserver.Vec, hit bool)
	InWall(point gameserver.Vec) bool
	Slide(from, motion gameserver.Vec, radius float64) gameserver.Vec
}

// margin is the room that a waypoint leaves between a body and a wall, where there is some.
const margin = 2

// Grid is the level cut into cells, for bodies of one radius.
type Grid struct {
	walls        Walls
	budget       *Budget
	radius, size float64
	cells        []cell
	indexOf      map[[2]int32]int32
	// era changes when the walls do, which voids every route.
	era int
}

type cell struct {
	key [2]int32
	// waypoint is the centre, moved clear of the walls.
	waypoint     gameserver.Vec
	open, linked bool
	// edges holds the neighbours that a body can walk to, or none.
	edges [4]int32
}

const none = -1

var sides = [4][2]int32{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// NewGrid returns a grid that knows nothing yet.
func NewGrid(walls Walls, radius float64, budget *Budget) *Grid {
	size := 16.0
	if radius < 4 {
		size = 8
	}
	return &Grid{walls: walls, budget: budget, radius: radius, size: size, indexOf: map[[2]int32]int32{}}
}

// Forget drops what the grid has learnt. Call it when a wall is switched.
func (g *Grid) Forget() {
	g.cells = g.cells[:0]
	clear(g.indexOf)
	g.era++
}

func (g *Grid) keyOf(point gameserver.Vec) [2]int32 {
	return [2]int32{int32(math.Floor(point.X / g.size)), int32(math.Floor(point.Y / g.size))}
}

func (g *Grid) index(key [2]int32) int32 {
	index, known := g.indexOf[key]
	if !known {
		index = int32(len(g.cells))
		g.indexOf[key] = index
		g.cells = append(g.cells, g.survey(key))
	}
	return index
}

func (g *Grid) survey(key [2]int32) cell {
	centre := gameserver.Vec{X: (float64(key[0]) + 0.5) * g.size, Y: (float64(key[1]) + 0.5) * g.size}
	for _, radius := range []float64{g.radius + margin, g.radius} {
		// A slide of no length moves a body out of any wall that it overlaps.
		if free := g.walls.Slide(centre, gameserver.Vec{}, radius); g.keyOf(free) == key && !g.walls.InWall(free) {
			return cell{key: key, waypoint: free, open: true}
		}
	}
	return cell{key: key}
}

// toward returns the point to head for to reach a cell's waypoint: that itself,
// or the bend of a way with one right angle. It is false if the body fits neither.
func (g *Grid) toward(from gameserver.Vec, index int32) (gameserver.Vec, bool) {
	goal := g.cells[index].waypoint
	if !g.cells[index].open || g.fits(from, goal) {
		return goal, g.cells[index].open
	}
	for _, bend := range [...]gameserver.Vec{{X: goal.X, Y: from.Y}, {X: from.X, Y: goal.Y}} {
		if g.fits(from, bend) && g.fits(bend, goal) {
			return bend, true
		}
	}
	return goal, false
}

// fits reports whether a body can go straight from one point to another.
func (g *Grid) fits(from, to gameserver.Vec) bool {
	const rounding = 0.01
	return g.walls.Slide(from, to.Sub(from), g.radius).DistanceTo(to) < rounding
}

func (g *Grid) sees(from gameserver.Vec, index int32) bool {
	if !g.cells[index].open {
		return false
	}
	_, hit := g.walls.Raycast(from, g.cells[index].waypoint)
	return !hit
}

func (g *Grid) edgesOf(index int32) [4]int32 {
	if c := g.cells[index]; !c.linked {
		g.budget.left -= surveyCost
		for i, side := range sides {
			c.edges[i] = g.index([2]int32{c.key[0] + side[0], c.key[1] + side[1]})
			if _, way := g.toward(c.waypoint, c.edges[i]); !way {
				c.edges[i] = none
			}
		}
		c.linked = true
		g.cells[index] = c
	}
	return g.cells[index].edges
}

// near returns the cell that a point belongs to. Beside a wall that may be a
// neighbour, because its own cell can have no room for a body, or have it beyond the wall.
func (g *Grid) near(point gameserver.Vec) int32 {
	key := g.keyOf(point)
	for _, side := range [...][2]int32{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		if index := g.index([2]int32{key[0] + side[0], key[1] + side[1]}); g.sees(point, index) {
			return index
		}
	}
	return none
}
