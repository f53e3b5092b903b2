// Package level reads the files that the exporter writes from Godot scenes.
// A Set holds the levels of a folder and the built-in ones:
//
//	levels, err := level.Open(level.Config{Dir: "levels"})
//	go levels.Watch(ctx)
//	arena, ok := levels.Get("arena")
//
// A Level never changes once it is loaded, so rooms share it with no locks. A
// changed file gives a new Level. docs/reference/level-file.md describes the format.
package level

import (
	"slices"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// Mode says who moves the players of a level.
type Mode string

// The modes. Only the built-in level "relay" has the mode Relay.
const (
	Reported   Mode = "reported"
	TopDown    Mode = "top_down"
	Platformer Mode = "platformer"
	Scripted   Mode = "scripted"
	Relay      Mode = "relay"
)

// Level is what the server knows of one scene. Nobody may modify it.
type Level struct {
	Name string
	// Dimensions is 2 or 3.
	Dimensions int
	Mode       Mode
	// Scene is the res:// path, and Fingerprint a digest of what was exported
	// from it. A built-in level has neither.
	Scene, Fingerprint string
	Settings           Settings
	// Bounds is where players may be. It is empty in a built-in level.
	Bounds Box
	// Start is where the scene has its own player, or nil.
	Start *geom.Vec
	// Match is nil unless the scene has a TickhallMatch.
	Match *MatchRules

	// Walls and Tiles never change. FixedShapes lists them together.
	Walls []Wall
	Tiles []Tiles

	// Nodes holds every marked node, ordered by ID. The lists below it are
	// views of the same nodes, in the same order.
	Nodes      []*Node
	Markers    []*Node
	Areas      []*Node
	Paths      []*Node
	Spawns     []*Node // with none, a player's first report places them
	NamedWalls []NamedWall
	Lifts      []Mover
	Traps      []Mover
}

// Scripted reports whether each room of the level runs its scene in a Godot of its own.
func (l *Level) Scripted() bool {
	return l.Mode == Scripted || slices.ContainsFunc(l.Nodes, func(node *Node) bool { return node.Is("TickhallRoom") || node.Is("TickhallSync") })
}

// Box is a box along the axes, from its least corner to its greatest. In 2D its Z is zero.
type Box struct{ Min, Max geom.Vec }

// IsEmpty reports whether b has no size, which stands for no bounds at all.
func (b Box) IsEmpty() bool { return b.Min == b.Max }

// Contains reports whether point is inside b or on its edge.
func (b Box) Contains(point geom.Vec) bool {
	return point.X >= b.Min.X && point.X <= b.Max.X &&
		point.Y >= b.Min.Y && point.Y <= b.Max.Y &&
		point.Z >= b.Min.Z && point.Z <= b.Max.Z
}

// NamedWall is a wall that a room can switch on and off.
type NamedWall struct {
	*Node
	// Solid is how a new room finds it.
	Solid bool
}

// Repeat says what a Mover does at the end of its path.
type Repeat string

// The ways to repeat. Loop jumps back to the start, which is seamless on a
// closed path. Once stays at the end.
const (
	Loop         Repeat = "loop"
	BackAndForth Repeat = "back_and_forth"
	Once         Repeat = "once"
)

// Mover is a lift or a trap: a node whose origin follows a path by the clock.
// It does not turn. Its Shapes and Volumes are where the scene has them, so
// they move by the place on the path minus the node's Position.
type Mover struct {
	*Node
	// Route is the path's Points. A trap that stands still has only its Position.
	Route []geom.Vec
	// Speed is in pixels or metres a second.
	Speed  float64
	Repeat Repeat
	// HeadStart is the seconds of travel that are already done when it starts.
	HeadStart float64
	// Autostart says that it starts with the room.
	Autostart bool
}

// Builtin returns the levels that need no file: "lobby", an open 2D floor, and
// "relay", which has no world.
func Builtin() []*Level {
	open := DefaultSettings(2)
	open.Checks, open.Teleports = Checks{Speed: Off, Bounds: Off, Walls: Off}, ToAny
	return []*Level{
		{Name: "lobby", Dimensions: 2, Mode: Reported, Settings: open},
		{Name: "relay", Dimensions: 2, Mode: Relay, Settings: open},
	}
}
