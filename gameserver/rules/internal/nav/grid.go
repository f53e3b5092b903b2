// Package nav finds ways around the walls of a 2D level. It learns the level
// only where it is asked, and one search from a goal serves all who seek it.
//
//	route := nav.NewGrid(room, radius).NewRoute(600)
//	route.Aim(player.Position())
//	next, ok := route.Next(npc.Position())
package nav

import (
	"math"

	"github.com/tickhall/tickhall/gameserver"
)

// Walls is what a grid asks of a room.
type Walls interface {
	Raycast(from, to gameserver.Vec) (point gameserver.Vec, hit bool)
	InWall(point gameserver.Vec) bool
}

// margin is the room that a waypoint leaves between a body and a wall, where there is some.
const margin = 2

// Grid is the level cut into cells, for bodies of one radius.
type Grid struct {
	walls        Walls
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
	// links holds the neighbours that a body can walk to, or none.
	links [4]int32
}

const none = -1

var sides = [4][2]int32{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// NewGrid returns a grid that knows nothing yet.
func NewGrid(walls Walls, radius float64) *Grid {
	size := 16.0
	if radius < 4 {
		size = 8
	}
	return &Grid{walls: walls, radius: radius, size: size, indexOf: map[[2]int32]int32{}}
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
	c := cell{key: key, waypoint: gameserver.Vec{X: (float64(key[0]) + 0.5) * g.size, Y: (float64(key[1]) + 0.5) * g.size}}
	if g.walls.InWall(c.waypoint) {
		return c
	}
	wanted := g.radius + margin
	for _, axis := range []gameserver.Vec{{X: 1}, {Y: 1}} {
		ahead, behind := g.clearance(c.waypoint, axis, 2*wanted), g.clearance(c.waypoint, axis.Scale(-1), 2*wanted)
		if ahead+behind < 2*g.radius {
			return c
		}
		keep := min(wanted, (ahead+behind)/2)
		c.waypoint = c.waypoint.Add(axis.Scale(max(keep-behind, 0) - max(keep-ahead, 0)))
	}
	c.open = true
	return c
}

func (g *Grid) clearance(from, direction gameserver.Vec, most float64) float64 {
	if point, hit := g.walls.Raycast(from, from.Add(direction.Scale(most))); hit {
		return from.DistanceTo(point)
	}
	return most
}

func (g *Grid) sees(from gameserver.Vec, index int32) bool {
	if !g.cells[index].open {
		return false
	}
	_, hit := g.walls.Raycast(from, g.cells[index].waypoint)
	return !hit
}

func (g *Grid) linksOf(index int32) [4]int32 {
	if c := g.cells[index]; !c.linked {
		for i, side := range sides {
			if c.links[i] = g.index([2]int32{c.key[0] + side[0], c.key[1] + side[1]}); !g.sees(c.waypoint, c.links[i]) {
				c.links[i] = none
			}
		}
		c.linked = true
		g.cells[index] = c
	}
	return g.cells[index].links
}

// near returns the cell that a point belongs to. Beside a wall that may be a
// neighbour, because its own cell's centre can lie inside the wall or beyond it.
func (g *Grid) near(point gameserver.Vec) int32 {
	key := g.keyOf(point)
	for _, side := range [...][2]int32{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		if index := g.index([2]int32{key[0] + side[0], key[1] + side[1]}); g.sees(point, index) {
			return index
		}
	}
	return none
}
