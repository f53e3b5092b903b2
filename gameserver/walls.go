package gameserver

import "time"

// wallNotice is how far ahead a wall's switch is set, so that clients hear of
// it before their prediction gets there.
const wallNotice = 4

// LineOfSight reports whether no wall lies between two points. A 3D level has no walls.
func (r *Room) LineOfSight(from, to Vec) bool {
	_, hit := r.Raycast(from, to)
	return !hit
}

// Raycast returns the point just before the first wall between two points, or else
// to and false. One-way walls do not count, here or in the other queries.
func (r *Room) Raycast(from, to Vec) (point Vec, hit bool) { return r.terrain.Raycast(from, to) }

// InWall reports whether a point is inside a wall, or on its edge.
func (r *Room) InWall(point Vec) bool { return r.terrain.SolidAt(point) }

// Slide returns where a square body, which reaches radius each way, ends up
// when it moves by motion and slides along walls.
func (r *Room) Slide(from, motion Vec, radius float64) Vec {
	return r.terrain.Slide(from, motion, radius)
}

// SetWall makes a named wall solid or not, in this room, 200 ms from now.
// The delay lets clients predict it. The name is the ID or Name of one of
// [Level.NamedWalls], and any other is an error.
func (r *Room) SetWall(name string, solid bool) error {
	return r.terrain.SetWall(name, solid, r.tick+wallNotice)
}

// SetWallAt is [Room.SetWall] for the first tick at or after a time.
func (r *Room) SetWallAt(name string, solid bool, at time.Time) error {
	return r.terrain.SetWall(name, solid, max(r.tick, r.tick+int64((at.Sub(r.Now())+TickInterval-1)/TickInterval)))
}

// WallIsSolid reports whether a named wall is solid now. An unknown one is not.
func (r *Room) WallIsSolid(name string) bool {
	solid, err := r.terrain.WallSolid(name)
	return err == nil && solid
}
