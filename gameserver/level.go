package gameserver

import (
	"time"

	"github.com/tickhall/tickhall/internal/level"
	"github.com/tickhall/tickhall/internal/variant"
)

// What was exported from a scene. Rooms share it, so never change it.
type (
	// Level is a scene: its Name, Dimensions, Mode, Settings and Bounds, its
	// marked Nodes, and views of those such as Spawns, Areas, Markers and Paths.
	Level = level.Level
	// Node is a marked node: its ID, Name, Position, Groups, Meta and exported Values.
	Node = level.Node
	// Values holds a node's metadata or exported variables.
	Values = level.Values
	// Resource is an exported Godot resource: its Class, Path and Values.
	Resource = level.Resource
	// Ref is an exported reference to another node, by its ID.
	Ref = level.Ref
)

// Godot's types that Go has no match for.
type (
	// Raw is an encoded Variant, which passes through messages, properties and saves untouched.
	Raw = variant.Raw
	// Color is Godot's Color.
	Color = variant.Color
	// Vector2 is a Vector2 in any level.
	Vector2 = variant.Vector2
	// Vector3 is a Vector3 in any level.
	Vector3 = variant.Vector3
	// Vector2i is Godot's Vector2i.
	Vector2i = variant.Vector2i
	// Vector3i is Godot's Vector3i.
	Vector3i = variant.Vector3i
)

// wallNotice is how far ahead a wall's switch is set, so that clients hear of
// it before their prediction gets there.
const wallNotice = 4

// Level returns the level that the room runs.
func (r *Room) Level() *Level { return r.setup.Level }

// LineOfSight reports whether no wall lies between two points. A 3D level has no walls.
func (r *Room) LineOfSight(from, to Vec) bool {
	_, hit := r.Raycast(from, to)
	return !hit
}

// Raycast returns the first point on a wall between two points.
func (r *Room) Raycast(from, to Vec) (point Vec, hit bool) { return r.terrain.Raycast(from, to) }

// InWall reports whether a point is inside a wall.
func (r *Room) InWall(point Vec) bool { return r.terrain.SolidAt(point) }

// Slide returns where a square body, which reaches radius each way, ends up
// when it moves by motion and slides along walls.
func (r *Room) Slide(from, motion Vec, radius float64) Vec {
	return r.terrain.Slide(from, motion, radius)
}

// SetWall makes a named wall solid or not, in this room, 200 ms from now.
// The delay lets clients predict it.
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

// StartPath starts a trap or a lift from the beginning of its path, at a time.
func (r *Room) StartPath(name string, at time.Time) error {
	return r.terrain.StartTrack(name, at.UnixMicro())
}

// StopPath halts a trap or a lift where it is at a time.
func (r *Room) StopPath(name string, at time.Time) error {
	return r.terrain.StopTrack(name, at.UnixMicro())
}

// PathPosition returns where a trap or a lift is at a time.
func (r *Room) PathPosition(name string, at time.Time) (Vec, error) {
	return r.terrain.TrackPosition(name, at.UnixMicro())
}

// TrapsTouching returns the traps that touch the player's body, as the traps
// stood at a time. Call it from [Room.OnStep], with the step's time.
func (p *Player) TrapsTouching(at time.Time) (traps []*Node) {
	p.room.terrain.TrapsTouching(p.Position(), at.UnixMicro(), func(id string) {
		traps = append(traps, p.room.Level().Node(id))
	})
	return traps
}
