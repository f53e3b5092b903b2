package gameserver

import (
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// Level is what was exported from a scene. Rooms share it, with its nodes and
// their values, so never change it. Lengths are in pixels or metres.
type Level struct {
	// Name is what players join.
	Name string
	// Scene is the scene's res:// path. It is empty in the built-in lobby.
	Scene string
	// Dimensions is 2 or 3.
	Dimensions int
	// Mode says who moves the players.
	Mode Mode
	// Bounds is where players may be. It is empty if they may be anywhere.
	Bounds Box
	// ViewDistance is how far a client gets entities.
	ViewDistance float64

	// A player's body is a box of BodyWidth by BodyHeight.
	BodyWidth, BodyHeight float64
	// BodyOffset leads from a player's position to the centre of their body.
	BodyOffset Vec
	// Speed and JumpSpeed are a player's until [Player.SetSpeed] and [Player.SetJumpSpeed].
	Speed, JumpSpeed float64
	// MaxHorizontalSpeed is the most that a client may report, at the level's Speed.
	MaxHorizontalSpeed float64

	// Nodes holds every marked node, ordered by ID. Each list below it holds some of them, in that order.
	Nodes []*Node
	// Spawns are the spawn points. With none, a player's first report places them.
	Spawns []*Node
	// Areas are those that [Room.OnEnter] and [Room.OnExit] watch.
	Areas []*Node
	// NamedWalls are those that [Room.SetWall] switches.
	NamedWalls []*Node
	// Traps and Lifts are those that [Room.StartPath] moves.
	Traps, Lifts []*Node

	source *level.Level
	nodes  map[*level.Node]*Node
}

// Mode says who moves the players of a level. A later release may add modes.
type Mode string

const (
	// Reported has Godot's own physics move the player, and the server check the reports.
	Reported Mode = "reported"
	// TopDown has the server move the player over a 2D floor.
	TopDown Mode = "top_down"
	// Platformer has the server move the player in 2D, with gravity and jumps.
	Platformer Mode = "platformer"
	// Scripted has the player's own GDScript move them, in the room's Godot.
	Scripted Mode = "scripted"
)

// Box is a box along the axes, from its least corner to its greatest. In 2D its Z is zero.
type Box = level.Box

// Level returns the level that the room runs. It never changes.
func (r *Room) Level() *Level { return r.level }

// Node returns the marked node with an ID, or else the first with that Name, or else nil.
func (l *Level) Node(idOrName string) *Node { return l.nodes[l.source.Node(idOrName)] }

func newLevel(source *level.Level) *Level {
	settings := &source.Settings
	l := &Level{
		Name: source.Name, Scene: source.Scene, Dimensions: source.Dimensions, Mode: Mode(source.Mode),
		Bounds: source.Bounds, ViewDistance: settings.ViewDistance,
		BodyWidth: settings.BodyWidth, BodyHeight: settings.BodyHeight,
		BodyOffset: Vec{X: settings.BodyOffsetX, Y: settings.BodyOffsetY},
		Speed:      settings.Speed, JumpSpeed: settings.JumpSpeed, MaxHorizontalSpeed: settings.MaxHorizontalSpeed,
		source: source, nodes: make(map[*level.Node]*Node, len(source.Nodes)),
	}
	for _, node := range source.Nodes {
		l.nodes[node] = newNode(node)
	}
	itself := func(node *level.Node) *level.Node { return node }
	ofMover := func(mover level.Mover) *level.Node { return mover.Node }
	l.Nodes, l.Spawns, l.Areas = listOf(l, source.Nodes, itself), listOf(l, source.Spawns, itself), listOf(l, source.Areas, itself)
	l.NamedWalls = listOf(l, source.NamedWalls, func(wall level.NamedWall) *level.Node { return wall.Node })
	l.Traps, l.Lifts = listOf(l, source.Traps, ofMover), listOf(l, source.Lifts, ofMover)
	return l
}

// listOf leaves no spare capacity, so rooms that append to a list do not write over each other.
func listOf[T any](l *Level, items []T, nodeOf func(T) *level.Node) []*Node {
	list := make([]*Node, len(items))
	for i, item := range items {
		list[i] = l.nodes[nodeOf(item)]
	}
	return list
}
