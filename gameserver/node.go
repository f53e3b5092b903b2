package gameserver

import "github.com/tickhall/tickhall/internal/simulation/level"

// Node is a marked node of a [Level]: a marker, path or area, a node of a Tickhall
// class, or one that has groups, metadata or exported values. Its places are global.
type Node struct {
	// ID is what TickhallLevel.id_of gives in GDScript. It is Path, unless the node has the metadata "tickhall_id".
	ID string
	// Name is the last part of Path.
	Name string
	// Path leads to the node from the scene's root.
	Path string
	// Position and Rotation are as in the scene. Angles are in radians, and in 2D the angle is Z.
	Position, Rotation Vec
	// Groups lists the groups that the node is in.
	Groups []string
	// Meta holds the node's metadata, and Values the exported variables of its script.
	Meta, Values Values
	// Points is the line of a Path2D or Path3D.
	Points []Vec

	source *level.Node
}

// Values holds metadata or exported variables. Each is nil, bool, int64,
// float64, string, [Vec], [Ref], [*Resource], []any or map[string]any.
type Values = level.Values

// Resource is an exported Godot resource. An asset, such as a texture or a scene, has a Path and no Values.
type Resource = level.Resource

// Ref is an exported reference to another node. It holds the ID, for [Level.Node].
type Ref = level.Ref

func newNode(source *level.Node) *Node {
	return &Node{
		ID: source.ID, Name: source.Name, Path: source.Path, Position: source.Position, Rotation: source.Rotation,
		Groups: source.Groups, Meta: source.Meta, Values: source.Values, Points: source.Points, source: source,
	}
}

// Is reports whether the node is of a class, or extends it. A script's class_name
// counts. A name without its "2D" or "3D" matches both, as in Is("Marker").
func (n *Node) Is(class string) bool { return n.source.Is(class) }

// Touches reports whether a point is within margin of one of the node's collision
// shapes, as they stand in the scene. With a margin of zero, the point must be inside.
func (n *Node) Touches(point Vec, margin float64) bool { return n.source.Touches(point, margin) }
