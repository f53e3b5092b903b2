package level

import (
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// Node is a marked node: a marker, path or area, a node of a Tickhall class,
// or one that has groups, metadata or exported values. All places are global.
type Node struct {
	// ID is the same on every export, and is what TickhallLevel.id_of gives in
	// the game. It is Path unless the node has the metadata "tickhall_id".
	ID   string
	Name string
	// Path leads to the node from the scene's root.
	Path string
	// Classes starts with the class_name of the node's script, if it has one,
	// and goes up through what it extends.
	Classes  []string
	Position geom.Vec
	// Rotation is in radians. In 2D only Z is set.
	Rotation geom.Vec
	Groups   []string
	Meta     Values
	// Values holds the exported variables of the node's script.
	Values Values
	// Shapes (2D) or Volumes (3D) are the node's collision shapes.
	Shapes  []Shape
	Volumes []Volume
	// Points is the line of a Path2D or Path3D.
	Points []geom.Vec
}

// Is reports whether n is of a class, or extends it. A name without its "2D"
// or "3D" matches both: Is("Area"), Is("TickhallTrap").
func (n *Node) Is(class string) bool {
	return slices.ContainsFunc(n.Classes, func(own string) bool {
		rest, ok := strings.CutPrefix(own, class)
		return ok && (rest == "" || rest == "2D" || rest == "3D")
	})
}

// Contains reports whether point is inside one of n's shapes.
func (n *Node) Contains(point geom.Vec) bool { return n.Touches(point, 0) }

// Touches reports whether point is within margin of one of n's shapes.
func (n *Node) Touches(point geom.Vec, margin float64) bool {
	for i := range n.Shapes {
		if n.Shapes[i].Distance(point) <= margin {
			return true
		}
	}
	for i := range n.Volumes {
		if n.Volumes[i].Touches(point, margin) {
			return true
		}
	}
	return false
}

// Node returns the marked node with an ID, or else the first with that Name.
// It returns nil if there is none.
func (l *Level) Node(idOrName string) *Node {
	byID := func(node *Node, id string) int { return strings.Compare(node.ID, id) }
	if i, found := slices.BinarySearchFunc(l.Nodes, idOrName, byID); found {
		return l.Nodes[i]
	}
	for _, node := range l.Nodes {
		if node.Name == idOrName {
			return node
		}
	}
	return nil
}

// Values holds metadata or exported variables. Each is nil, bool, int64,
// float64, string, geom.Vec, Ref, *Resource, []any or map[string]any.
type Values map[string]any

// Ref is the ID of another marked node.
type Ref string

// Resource is a Godot resource. An asset, such as a texture or a scene, has
// a Path and no Values.
type Resource struct {
	// Class is the class_name of its script, or else its engine class.
	Class string
	// Path is empty for a resource that is saved inside another file.
	Path string
	// Values holds the exported variables of its script.
	Values Values
}

// Float returns the number under key, whole or not, and otherwise zero.
func (v Values) Float(key string) float64 { return toFloat(v[key]) }
