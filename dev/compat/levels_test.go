package compat_test

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestOldLevelsOpenWhole(t *testing.T) {
	eachSet(t, func(t *testing.T, set release.Set) {
		for _, folder := range levelFolders(set) {
			for _, name := range namesIn(t, folder, level.Suffix) {
				wantAll(t, filepath.Join(folder, name+".read"), readLevel(t, filepath.Join(folder, name+level.Suffix)))
			}
		}
	})
}

func levelFolders(set release.Set) []string {
	if isFirst(set) {
		return []string{set.Path("levels")}
	}
	return []string{set.Path("levels"), set.Path(scriptedLevels)}
}

// readLevel gives a line for each thing that the server takes from a level file.
func readLevel(t *testing.T, path string) (lines []string) {
	l, err := level.Load(path, 0)
	testkit.Must(t, err)
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	add("level %s: %dD, %s, %s, %s, from %v to %v", l.Name, l.Dimensions, l.Mode, l.Scene, l.Fingerprint, l.Bounds.Min, l.Bounds.Max)
	lines = append(lines, jsonLines(t, "settings", l.Settings)...)
	lines = append(lines, jsonLines(t, "match", l.Match)...)
	add("scripted: %t", l.Scripted())
	if l.Start != nil {
		add("start: %v", *l.Start)
	}
	for shape, at := range l.FixedShapes() {
		add("wall at %v: %s", at, spellShape(*shape))
	}
	for _, node := range l.Nodes {
		lines = append(lines, readNode(node)...)
	}
	for view, nodes := range map[string][]*level.Node{"marker": l.Markers, "area": l.Areas, "path": l.Paths, "spawn": l.Spawns} {
		for _, node := range nodes {
			add("%s %s", view, node.ID)
		}
	}
	for _, wall := range l.NamedWalls {
		add("named wall %s: solid %t", wall.ID, wall.Solid)
	}
	for view, movers := range map[string][]level.Mover{"lift": l.Lifts, "trap": l.Traps} {
		for _, m := range movers {
			add("%s %s: %v at %v, %s, %v ahead, autostart %t", view, m.ID, m.Route, m.Speed, m.Repeat, m.HeadStart, m.Autostart)
		}
	}
	if l.Mode != level.Reported && l.Mode != level.Scripted {
		lines = append(lines, wander(l)...)
	}
	return lines
}

func readNode(node *level.Node) []string {
	subject := "node " + node.ID
	lines := []string{fmt.Sprintf("%s: %s at %s is %v in %v, at %v turned %v, along %v",
		subject, node.Name, node.Path, node.Classes, node.Groups, node.Position, node.Rotation, node.Points)}
	for _, shape := range node.Shapes {
		lines = append(lines, subject+" shape: "+spellShape(shape))
	}
	for _, volume := range node.Volumes {
		lines = append(lines, fmt.Sprintf("%s volume: %s at %v, axes %v", subject, volume.Form, volume.Centre, volume.Axes))
	}
	var visit func(path string, leaf any)
	visit = func(path string, leaf any) {
		switch leaf := leaf.(type) {
		case *level.Resource:
			lines = append(lines, fmt.Sprintf("%s: a %s from %q", path, leaf.Class, leaf.Path))
			visit(path, leaf.Values)
		case level.Values:
			listing.Flatten(path, map[string]any(leaf), visit)
		case level.Ref, geom.Vec:
			lines = append(lines, fmt.Sprintf("%s: %v", path, leaf))
		default:
			lines = append(lines, fmt.Sprintf("%s: %T %#[2]v", path, leaf))
		}
	}
	visit(subject+" meta", node.Meta)
	visit(subject+" values", node.Values)
	return lines
}

func spellShape(s level.Shape) string {
	return fmt.Sprintf("%v, radius %d, layer %d, one way %v", s.Points, s.Radius, s.Layer, s.OneWay)
}

// wander takes a fixed walk. A shipped game predicts with its own copy of the
// step, so the server's must stay the same to the last bit.
func wander(l *level.Level) (lines []string) {
	space := step.NewSpace(step.Build(step.LayoutOf(l)))
	state := step.State{Speed: step.PerStep(l.Settings.Speed), JumpSpeed: step.PerStep(l.Settings.JumpSpeed)}
	space.Place(&state, step.PointOf(l.Spawns[0].Position), 0)
	for number := int64(1); number <= 6000; number++ {
		mixed := crc32.ChecksumIEEE(fmt.Append(nil, number/20))
		space.Step(&state, step.Input{X: max(int8(mixed), -step.FullTilt), Y: max(int8(mixed>>8), -step.FullTilt), Jump: mixed>>16&1 == 1}, number)
		if number%100 == 0 {
			lines = append(lines, fmt.Sprintf("step %04d: at %v, moving %v", number, state.Position, state.Velocity))
		}
	}
	return lines
}
