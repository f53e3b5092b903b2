package motion

import (
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

const (
	// A teleport may end this far from a known place, since a checkpoint is seldom right on the player's path.
	nearby2D, nearby3D = 96.0, 4.0
	// A cheat gains at most that distance by every second teleport, so their rate bounds the gain.
	teleportsPerSecond, teleportBurst = 2, 5
	// maxVisited bounds the memory of one player's path.
	maxVisited = 4096
)

// landmarks are the places of a level that a game may teleport its player to.
type landmarks struct {
	nearby float64
	// starts may be reached from anywhere, and exits from one of the teleporters.
	starts, exits []geom.Vec
	// teleporters are the game's own areas, since the server cannot tell what their scripts do.
	teleporters []*level.Node
}

func landmarksOf(source *level.Level) landmarks {
	found := landmarks{nearby: nearby2D}
	if source.Dimensions == 3 {
		found.nearby = nearby3D
	}
	if source.Start != nil {
		found.starts = append(found.starts, *source.Start)
	}
	for _, spawn := range source.Spawns {
		found.starts = append(found.starts, spawn.Position)
	}
	for _, node := range source.Nodes {
		if slices.ContainsFunc(node.Classes, func(class string) bool { return strings.HasPrefix(class, "Tickhall") }) {
			continue
		}
		found.exits = append(found.exits, node.Position)
		for _, value := range node.Values {
			if place, ok := value.(geom.Vec); ok {
				found.exits = append(found.exits, place)
			}
		}
		if node.Is("Area") {
			found.teleporters = append(found.teleporters, node)
		}
	}
	return found
}

type cell [3]int32

type knownPlace struct {
	position geom.Vec
	anchor   step.Point
}

// teleports decides whether a report that broke a limit is the game's own respawn or teleporter.
type teleports struct {
	*landmarks
	judge   *judge
	policy  level.Teleports
	limiter *rate.Limiter
	// visited has a place for each cell that the player has been in. It is nil where it would never be asked.
	visited map[cell]knownPlace
	// stated is where the game says that it starts the player.
	stated *geom.Vec
}

func newTeleports(j *judge) teleports {
	settings := &j.world.arena.Level.Settings
	t := teleports{
		landmarks: &j.world.arena.landmarks, judge: j, policy: settings.Teleports,
		limiter: rate.NewLimiter(teleportsPerSecond, teleportBurst),
	}
	if t.allowed() && (settings.Checks.Speed != level.Off || j.walls != level.Off) {
		t.visited = map[cell]knownPlace{}
	}
	return t
}

func (t *teleports) allowed() bool { return t.policy == level.ToKnown || t.policy == level.ToAny }

// stateStart believes the game once, and only in a level where a first report may be anywhere too.
func (t *teleports) stateStart(position geom.Vec) {
	if t.stated == nil && len(t.judge.world.arena.Level.Spawns) == 0 {
		t.stated = new(t.judge.admit(position, 0).Position)
	}
}

// cellOf has cells of half the nearby distance.
func (t *teleports) cellOf(position geom.Vec) cell {
	scaled := position.Scale(2 / t.nearby)
	return cell{int32(math.Floor(scaled.X)), int32(math.Floor(scaled.Y)), int32(math.Floor(scaled.Z))}
}

func (t *teleports) visit(seen *acceptedReport) {
	if t.visited == nil {
		return
	}
	t.visited[t.cellOf(seen.Position)] = knownPlace{seen.Position, seen.anchor}
	if len(t.visited) > maxVisited {
		// Any cell will do, since its neighbours cover for it.
		for some := range t.visited {
			delete(t.visited, some)
			break
		}
	}
}

// accept returns the report as a teleport, if the level allows it as one.
func (t *teleports) accept(last *acceptedReport, report movewire.Report) (seen acceptedReport, ok bool) {
	seen = t.judge.admit(report.Position, report.Time)
	if !t.allowed() || seen.Position != report.Position {
		return seen, false
	}
	if t.policy != level.ToAny || !report.Teleport {
		seen.anchor, ok = t.reachFromKnown(last, report)
		if !ok || !t.limiter.AllowN(time.UnixMicro(step.Time(t.judge.world.now)), 1) {
			return seen, false
		}
	}
	seen.Report = report
	seen.Teleport, seen.Velocity = true, t.judge.withinLimits(report.Velocity)
	return seen, true
}

// reachFromKnown finds a known place from which the report is a short walk.
func (t *teleports) reachFromKnown(last *acceptedReport, report movewire.Report) (step.Point, bool) {
	// A place that is nearer to where the player was would excuse any run that is too fast.
	isNear := func(place geom.Vec) bool {
		away := place.DistanceTo(report.Position)
		return away <= t.nearby && away < place.DistanceTo(last.Position)
	}
	for _, known := range t.knownPlaces(last, report, isNear) {
		if t.judge.walls == level.Off {
			return step.Point{}, true
		}
		if anchor, reached := t.judge.follow(known.anchor, report); reached {
			return anchor, true
		}
	}
	return step.Point{}, false
}

func (t *teleports) knownPlaces(last *acceptedReport, report movewire.Report, isNear func(geom.Vec) bool) (found []knownPlace) {
	add := func(places ...geom.Vec) {
		for _, place := range places {
			if isNear(place) {
				found = append(found, knownPlace{place, t.judge.admit(place, report.Time).anchor})
			}
		}
	}
	if add(t.starts...); t.stated != nil {
		add(*t.stated)
	}
	if slices.ContainsFunc(t.teleporters, func(area *level.Node) bool { return area.Touches(last.Position, t.nearby) }) {
		add(t.exits...)
	}
	const span = 5
	middle := t.cellOf(report.Position)
	for i := range int32(span * span * span) {
		around := cell{middle[0] + i%span - span/2, middle[1] + i/span%span - span/2, middle[2] + i/span/span - span/2}
		if known, ok := t.visited[around]; ok && isNear(known.position) {
			found = append(found, known)
		}
	}
	return found
}
