package motion

import (
	"math"

	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

const (
	// burst is the seconds of travel that may be saved up, to absorb uneven frames.
	burst = 0.2
	// longestGap is the most seconds that one report can account for, since a
	// moving client reports ten times a second. After a resume it is resumeGap.
	longestGap, resumeGap = 0.25, 10.0
	// graceSteps is how long a push, an old speed or an open door stays allowed.
	graceSteps = 2 * step.PerSecond
	// leastHeadroom is how far a limit is at least above a speed that the server set.
	leastHeadroom = 1.25
	// leastWallSlack is how many pixels a report may be from where walls allow.
	leastWallSlack = 4.0
	// longestWalk bounds the work of a wall check for a report that the speed limits do not bound.
	longestWalk = 2048.0
)

// distanceBudget is how far a player may still go, on the level or up and down.
type distanceBudget struct {
	limit, left float64
	// extra adds to the limit until the step extraUntil.
	extra      float64
	extraUntil int64
	// former is a higher limit that still holds until the step formerUntil.
	former      float64
	formerUntil int64
}

func (b *distanceBudget) expire(now int64) {
	if now > b.extraUntil {
		b.extra = 0
	}
	if now > b.formerUntil {
		b.former = 0
	}
}

func (b *distanceBudget) speed(now int64) float64 {
	b.expire(now)
	return max(b.limit, b.former) + b.extra
}

func (b *distanceBudget) add(extra float64, now int64) {
	if b.expire(now); extra > 0 {
		b.extra, b.extraUntil = b.extra+extra, now+graceSteps
	}
}

func (b *distanceBudget) setLimit(limit float64, now int64) {
	if b.expire(now); limit < b.limit {
		b.former, b.formerUntil = max(b.former, b.limit), now+graceSteps
	}
	b.limit = limit
}

func (b *distanceBudget) spend(distance, seconds float64, now int64) bool {
	speed := b.speed(now)
	b.left = min(b.left, speed*burst) + speed*seconds
	if distance > b.left {
		return false
	}
	b.left -= distance
	return true
}

// judge decides whether one player's reports can be true.
type judge struct {
	world                *World
	walls                level.Action
	horizontal, vertical distanceBudget
	leftBounds, resumed  bool
}

func newJudge(world *World) judge {
	source := world.arena.Level
	j := judge{
		world: world, walls: source.Settings.Walls,
		horizontal: distanceBudget{limit: source.Settings.MaxHorizontalSpeed, left: math.Inf(1)},
		vertical:   distanceBudget{limit: source.Settings.MaxVerticalSpeed, left: math.Inf(1)},
	}
	if source.Dimensions == 3 {
		j.walls = level.Off
	}
	return j
}

func (j *judge) split(v geom.Vec) (horizontal, vertical float64) {
	return math.Hypot(v.X, v.Z), math.Abs(v.Y)
}

// allow raises the limits for a while, by a push.
func (j *judge) allow(velocity geom.Vec) {
	horizontal, vertical := j.split(velocity)
	j.horizontal.add(horizontal, j.world.now)
	j.vertical.add(vertical, j.world.now)
}

// setSpeeds keeps the horizontal limit in proportion to the player's speed, and
// the vertical one above what that speed and their jump need.
func (j *judge) setSpeeds(traits movewire.Traits) {
	settings := &j.world.arena.Level.Settings
	horizontal, vertical := settings.MaxHorizontalSpeed, settings.MaxVerticalSpeed
	if traits.Speed != settings.Speed {
		headroom := leastHeadroom
		if settings.Speed > 0 {
			headroom = max(headroom, horizontal/settings.Speed)
		}
		horizontal, vertical = traits.Speed*headroom, max(vertical, traits.Speed*leastHeadroom)
	}
	if traits.JumpSpeed != settings.JumpSpeed {
		vertical = max(vertical, traits.JumpSpeed*leastHeadroom)
	}
	j.horizontal.setLimit(horizontal, j.world.now)
	j.vertical.setLimit(vertical, j.world.now)
}

// probe is far smaller than any body, and meets only what the client surely knew to be solid.
func (j *judge) probe(time int64) step.Probe {
	return step.Probe{Half: step.Point{X: step.Unit / 4, Y: step.Unit / 4}, Step: step.At(time), SolidOnly: true, Doubt: graceSteps / 2}
}

// admit believes a position with no past, as far as it is in bounds.
func (j *judge) admit(position geom.Vec, time int64) acceptedReport {
	if source := j.world.arena.Level; source.Settings.Bounds == level.Correct && !source.Bounds.IsEmpty() {
		position = clampVec(position, source.Bounds.Min, source.Bounds.Max)
	}
	return acceptedReport{movewire.Report{Time: time, Position: position}, j.world.space.Free(j.probe(time), step.PointOf(j.world.centreOf(position)))}
}

// check returns a report as it is believed, and the limit that it broke, if any.
func (j *judge) check(last *acceptedReport, report movewire.Report) (seen acceptedReport, verdict violation) {
	source, now := j.world.arena.Level, j.world.now
	broke := func(limit movewire.Cause, action level.Action) bool {
		if action != level.Off {
			verdict = violation{limit: limit, corrected: action == level.Correct, pending: true}
		}
		return verdict.corrected
	}
	seconds, gap := float64(report.Time-last.Time)/second, longestGap
	if j.resumed {
		gap, j.resumed = resumeGap, false
	}
	across, upright := j.split(report.Position.Sub(last.Position))
	tooWide, tooTall := !j.horizontal.spend(across, min(seconds, gap), now), !j.vertical.spend(upright, min(seconds, gap), now)
	if tooWide && broke(movewire.HorizontalSpeed, source.Settings.Checks.Speed) || tooTall && broke(movewire.VerticalSpeed, source.Settings.Checks.Speed) {
		return seen, verdict
	}
	seen = acceptedReport{report, step.PointOf(j.world.centreOf(report.Position))}
	if j.walls != level.Off && (across+upright <= longestWalk || !tooWide && !tooTall) {
		if anchor, reached := j.follow(last.anchor, report); reached {
			seen.anchor = anchor
		} else if broke(movewire.Wall, j.walls) {
			return seen, verdict
		}
	}
	if !source.Bounds.IsEmpty() && !source.Bounds.Contains(report.Position) {
		if j.leftBounds = true; broke(movewire.Bounds, source.Settings.Bounds) {
			return seen, verdict
		}
	}
	if source.Settings.Checks.Speed == level.Correct {
		seen.Velocity = j.withinLimits(report.Velocity)
	}
	return seen, verdict
}

// couldReach reports whether a player could go to a place in so many seconds, and be corrected by no check.
func (j *judge) couldReach(from *acceptedReport, to movewire.Report, seconds float64) bool {
	across, upright := j.split(to.Position.Sub(from.Position))
	tooFar := across > j.horizontal.speed(j.world.now)*seconds || upright > j.vertical.speed(j.world.now)*seconds
	if tooFar {
		return j.world.arena.Level.Settings.Checks.Speed != level.Correct && j.walls != level.Correct
	}
	if j.walls != level.Correct {
		return true
	}
	_, reached := j.follow(from.anchor, to)
	return reached
}

func (j *judge) withinLimits(velocity geom.Vec) geom.Vec {
	sideways, upright := j.horizontal.speed(j.world.now), j.vertical.speed(j.world.now)
	if across, _ := j.split(velocity); across > sideways {
		velocity.X, velocity.Z = velocity.X*sideways/across, velocity.Z*sideways/across
	}
	velocity.Y = max(-upright, min(upright, velocity.Y))
	return velocity
}

// follow leads the anchor to a report without crossing a wall. The true path
// may have bent around a corner, so it also tries each axis first. As the
// anchor stays behind, many small steps get no further into a wall than one.
func (j *judge) follow(anchor step.Point, report movewire.Report) (step.Point, bool) {
	settings := &j.world.arena.Level.Settings
	slack := max(leastWallSlack, min(settings.BodyWidth, settings.BodyHeight)/2)
	probe, target := j.probe(report.Time), step.PointOf(j.world.centreOf(report.Position))
	best, least := anchor, math.Inf(1)
	for _, via := range [...]step.Point{target, {X: target.X, Y: anchor.Y}, {X: anchor.X, Y: target.Y}} {
		at := j.world.space.Slide(probe, anchor, via.Minus(anchor))
		at = j.world.space.Slide(probe, at, target.Minus(at))
		if at == target {
			return at, true
		}
		if distance := target.Minus(at).Vec().Length(); distance < least {
			best, least = at, distance
		}
	}
	return best, least <= slack
}

// slide returns how much of a guessed move the walls allow.
func (j *judge) slide(seen *acceptedReport, offset geom.Vec) (possible geom.Vec, blocked bool) {
	wanted := step.PointOf(offset.Scale(min(1, longestWalk/offset.Length())))
	made := j.world.space.Slide(j.probe(seen.Time), seen.anchor, wanted).Minus(seen.anchor)
	return made.Vec(), made != wanted
}
