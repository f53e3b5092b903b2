package level

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// touching is how deep, in pixels, a body may rest in a wall with no fault.
const touching = 0.1

// Finding is something in a level that its author cannot have meant.
type Finding struct {
	// Path is the node's, and "." stands for the whole level.
	Path string `json:"path"`
	// Message names the cause and the fix.
	Message string `json:"message"`
	// Fault says that play goes wrong. Anything else is only suspect.
	Fault bool `json:"fault"`
}

func (f Finding) String() string {
	if f.Fault {
		return "fault: " + f.Path + ": " + f.Message
	}
	return "warning: " + f.Path + ": " + f.Message
}

// Condense makes one finding of all that say the same, and names the first few of their nodes in its Path.
func Condense(found []Finding) []Finding {
	const named = 3
	var condensed []Finding
	paths := map[Finding][]string{}
	for _, finding := range found {
		kind := Finding{Message: finding.Message, Fault: finding.Fault}
		if paths[kind] == nil {
			condensed = append(condensed, kind)
		}
		paths[kind] = append(paths[kind], finding.Path)
	}
	for i, kind := range condensed {
		all := paths[kind]
		condensed[i].Path = strings.Join(all[:min(len(all), named)], ", ")
		if len(all) > named {
			condensed[i].Path += fmt.Sprintf(" and %d more", len(all)-named)
		}
	}
	return condensed
}

type findings []Finding

func (f *findings) fault(path, format string, args ...any) {
	*f = append(*f, Finding{Path: path, Message: fmt.Sprintf(format, args...), Fault: true})
}

func (f *findings) warn(path, format string, args ...any) {
	*f = append(*f, Finding{Path: path, Message: fmt.Sprintf(format, args...)})
}

// Check looks for mistakes that do not keep a level from loading.
func (l *Level) Check() []Finding {
	var found findings
	if len(l.Spawns) == 0 && l.Mode != Reported && (l.Mode != Scripted || l.Start == nil) {
		found.fault(".", "players have nowhere to start; add a TickhallSpawn%dD", l.Dimensions)
	}
	if len(l.Walls)+len(l.Tiles) > 0 && l.CountWalls() == 0 {
		found.warn(".", "no wall stops players; tick the walls' layer in the collision mask of the player, or of the TickhallLevel")
	}
	for _, spawn := range l.Spawns {
		l.checkSpawn(spawn, &found)
	}
	for _, lift := range l.Lifts {
		if len(lift.Route) < 2 {
			found.warn(lift.Path, "the lift has no path; draw a Path%dD and assign it", l.Dimensions)
		} else if lift.Repeat == Loop && lift.Route[0].DistanceTo(lift.Route[len(lift.Route)-1]) > 1 {
			found.warn(lift.Path, "the lift jumps from its path's end to its start; close the path, or set repeat to back_and_forth")
		}
	}
	needShapes := slices.Clone(l.Areas)
	for _, mover := range slices.Concat(l.Lifts, l.Traps) {
		needShapes = append(needShapes, mover.Node)
		if len(mover.Route) > 1 && mover.Speed == 0 {
			found.warn(mover.Path, "it never moves along its path; set its speed to over 0")
		}
	}
	named := map[string]bool{}
	for _, wall := range l.NamedWalls {
		needShapes = append(needShapes, wall.Node)
		if named[wall.Name] && wall.ID == wall.Path {
			found.warn(wall.Path, "another wall is named %s; rename it, or switch it by this path", wall.Name)
		}
		named[wall.Name] = true
	}
	for _, node := range needShapes {
		if len(node.Shapes)+len(node.Volumes) == 0 {
			found.warn(node.Path, "it touches nothing; give it a collision shape")
		}
	}
	return found
}

// CountWalls returns how many shapes can stop players, those of tiles and named walls included.
func (l *Level) CountWalls() int {
	count := 0
	for range l.FixedShapes() {
		count++
	}
	for _, wall := range l.NamedWalls {
		for i := range wall.Shapes {
			if l.Stops(&wall.Shapes[i]) {
				count++
			}
		}
	}
	return count
}

func (l *Level) checkSpawn(spawn *Node, found *findings) {
	if !l.Bounds.IsEmpty() && !l.Bounds.Contains(spawn.Position) {
		found.fault(spawn.Path, "the spawn point is outside the level's bounds; move it, or widen the TickhallLevel's bounds")
		return
	}
	centre := spawn.Position.Add(geom.Vec{X: l.Settings.BodyOffsetX, Y: l.Settings.BodyOffsetY})
	half := geom.Vec{X: l.Settings.BodyWidth / 2, Y: l.Settings.BodyHeight / 2}
	body, size := Box{centre.Sub(half), centre.Add(half)}, fmt.Sprintf("%g × %g", 2*half.X, 2*half.Y)
	if wall := l.wallIn(body, touching, false); wall != "" {
		// Godot's own physics pushes a body out of a wall that it only clips.
		*found = append(*found, Finding{
			Path: spawn.Path, Fault: l.Mode != Reported && l.Mode != Scripted || l.isBuried(centre),
			Message: fmt.Sprintf("a body of %s at this spawn point is inside a wall, %s; move the point into the open", size, wall),
		})
	}
	body.Max.Y = maxReach.Float()
	if l.Mode == Platformer && l.Settings.Gravity > 0 && l.wallIn(body, 0, true) == "" {
		found.warn(spawn.Path, "there is no floor under the spawn point; move it over one")
	}
	for _, trap := range l.Traps {
		if len(trap.Route) == 1 && trap.Contains(spawn.Position) {
			found.warn(spawn.Path, "the spawn point is inside the trap %s; move one of them", trap.Path)
		}
	}
}

// isBuried reports whether there are walls on all sides of point, as on the seam of two tiles.
func (l *Level) isBuried(point geom.Vec) bool {
	for _, aside := range []geom.Vec{{X: 0.3, Y: 0.4}, {X: -0.4, Y: 0.3}, {X: -0.3, Y: -0.4}, {X: 0.4, Y: -0.3}} {
		if l.wallIn(Box{point.Add(aside), point.Add(aside)}, 0, false) == "" {
			return false
		}
	}
	return true
}

// wallIn returns the path of a wall that reaches over depth into box, or "".
func (l *Level) wallIn(box Box, depth float64, oneWayToo bool) string {
	hits := func(shapes []Shape, at Point) bool {
		moved := Box{box.Min.Sub(at.Vec()), box.Max.Sub(at.Vec())}
		for i := range shapes {
			if shape := &shapes[i]; l.Stops(shape) && (oneWayToo || shape.OneWay == Point{}) && overlaps(shape, moved, depth) {
				return true
			}
		}
		return false
	}
	for _, wall := range l.Walls {
		if hits(wall.Shapes, Point{}) {
			return wall.Path
		}
	}
	for _, wall := range l.NamedWalls {
		if wall.Solid && hits(wall.Shapes, Point{}) {
			return wall.Path
		}
	}
	for _, tiles := range l.Tiles {
		for cell := range tiles.cellsNear(box) {
			if hits(tiles.Table[cell.Tile], cell.At) {
				return tiles.Path
			}
		}
	}
	return ""
}

// overlaps reports whether no axis separates shape from box to within depth.
func overlaps(shape *Shape, box Box, depth float64) bool {
	centre, half := box.Min.Lerp(box.Max, 0.5), box.Max.Sub(box.Min).Scale(0.5)
	separates := func(axis geom.Vec) bool {
		least, most := math.Inf(1), math.Inf(-1)
		for _, point := range shape.Points {
			along := point.Vec().Sub(centre).Dot(axis)
			least, most = min(least, along), max(most, along)
		}
		return max(least, -most) >= half.X*math.Abs(axis.X)+half.Y*math.Abs(axis.Y)+shape.Radius.Float()-depth
	}
	if separates(geom.Vec{X: 1}) || separates(geom.Vec{Y: 1}) {
		return false
	}
	if shape.Radius > 0 {
		return overlaps(&Shape{Points: shape.Polygon(One / 100)}, box, depth)
	}
	for i, point := range shape.Points {
		edge := shape.Points[(i+1)%len(shape.Points)].Vec().Sub(point.Vec())
		if edge != (geom.Vec{}) && separates(geom.Vec{X: -edge.Y, Y: edge.X}.Normalized()) {
			return false
		}
	}
	return true
}
