package level

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

type nodeFile struct {
	ID       string         `json:"id"`
	Path     string         `json:"path"`
	Classes  []string       `json:"classes"`
	Position []Fixed        `json:"position"`
	Rotation [3]float64     `json:"rotation"`
	Groups   []string       `json:"groups"`
	Meta     map[string]any `json:"meta"`
	Values   map[string]any `json:"values"`
	Shapes   []shapeFile    `json:"shapes"`
	Volumes  []struct {
		Form Form `json:"form"`
		// Frame is the centre, then the three axes.
		Frame []Fixed `json:"frame"`
	} `json:"volumes"`
	Points []Fixed `json:"points"`
}

func (l *Level) addNodes(files []nodeFile) error {
	for _, file := range files {
		node, err := file.build(l.Dimensions)
		if err != nil {
			return fmt.Errorf("node %s: %w", file.ID, err)
		}
		l.Nodes = append(l.Nodes, node)
	}
	slices.SortStableFunc(l.Nodes, func(a, b *Node) int { return strings.Compare(a.ID, b.ID) })
	for i, node := range l.Nodes {
		if i > 0 && l.Nodes[i-1].ID == node.ID {
			return fmt.Errorf("the nodes %s and %s both have the id %q; change the metadata tickhall_id of one",
				l.Nodes[i-1].Path, node.Path, node.ID)
		}
	}
	for _, node := range l.Nodes {
		if err := l.list(node); err != nil {
			return fmt.Errorf("node %s: %w", node.Path, err)
		}
	}
	if len(l.Spawns) == 0 {
		l.Spawns = l.guessSpawns()
	}
	return nil
}

// list puts node into the views that it belongs to.
func (l *Level) list(node *Node) error {
	switch {
	case node.Is("TickhallSpawn"):
		l.Spawns = append(l.Spawns, node)
	case node.Is("TickhallWall"):
		l.NamedWalls = append(l.NamedWalls, NamedWall{Node: node, Solid: node.Values["solid"] != false})
	case node.Is("TickhallLift"):
		return l.addMover(&l.Lifts, node)
	case node.Is("TickhallTrap"):
		return l.addMover(&l.Traps, node)
	case node.Is("TickhallMatch"):
		return l.addMatch(node)
	case node.Is("Marker"):
		l.Markers = append(l.Markers, node)
	case node.Is("Area"):
		l.Areas = append(l.Areas, node)
	case node.Is("Path"):
		l.Paths = append(l.Paths, node)
	}
	return nil
}

func (l *Level) addMover(movers *[]Mover, node *Node) error {
	repeat, _ := node.Values["repeat"].(string)
	mover := Mover{
		Node: node, Route: []geom.Vec{node.Position},
		Speed: node.Values.Float("speed"), Repeat: cmp.Or(Repeat(repeat), BackAndForth),
		HeadStart: node.Values.Float("head_start"), Autostart: node.Values["autostart"] != false,
	}
	if id, ok := node.Values["path"].(Ref); ok {
		route := l.Node(string(id))
		if route == nil || len(route.Points) < 2 {
			return fmt.Errorf("its path %s has under two points; draw the path in the editor", id)
		}
		mover.Route = route.Points
	}
	switch {
	case mover.Repeat != Loop && mover.Repeat != BackAndForth && mover.Repeat != Once:
		return fmt.Errorf("repeat is %q; it must be loop, back_and_forth or once", repeat)
	case !(mover.Speed >= 0 && mover.Speed <= 10_000):
		return fmt.Errorf("the speed is %v; set it from 0 to 10000", mover.Speed)
	case !(mover.HeadStart >= 0 && mover.HeadStart <= 3600):
		return fmt.Errorf("the head start is %v; set it from 0 to 3600", mover.HeadStart)
	}
	*movers = append(*movers, mover)
	return nil
}

func (f *nodeFile) build(dimensions int) (*Node, error) {
	node := &Node{
		ID: f.ID, Path: cmp.Or(f.Path, f.ID), Classes: f.Classes, Groups: f.Groups,
		Rotation: geom.Vec{X: f.Rotation[0], Y: f.Rotation[1], Z: f.Rotation[2]},
	}
	node.Name = path.Base(node.Path)
	position, err := decodeVecs(f.Position, dimensions)
	if err != nil {
		return nil, err
	}
	if f.ID == "" || len(position) != 1 {
		return nil, errors.New("a node needs an id and one position; export the level again")
	}
	node.Position = position[0]
	if node.Points, err = decodeVecs(f.Points, dimensions); err != nil {
		return nil, err
	}
	if node.Shapes, err = decodeShapes(f.Shapes); err != nil {
		return nil, err
	}
	for _, volume := range f.Volumes {
		frame, err := decodeVecs(volume.Frame, 3)
		if err != nil {
			return nil, err
		}
		if len(frame) != 4 || !slices.Contains([]Form{Cuboid, Sphere, Cylinder}, volume.Form) {
			return nil, errors.New("a volume must be a box, sphere or cylinder with a centre and three axes; export the level again")
		}
		node.Volumes = append(node.Volumes, Volume{Form: volume.Form, Centre: frame[0], Axes: [3]geom.Vec(frame[1:])})
	}
	if node.Meta, err = decodeValues(f.Meta); err != nil {
		return nil, err
	}
	node.Values, err = decodeValues(f.Values)
	return node, err
}
