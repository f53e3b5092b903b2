package motion

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

const (
	// oldestStamp is how far back a stamp is believed, so that time cannot be saved up.
	oldestStamp = 2 * second
	// longestGuess is for how long a report is extrapolated.
	longestGuess = second / 2
	// longestDelay bounds how far behind the tick a player is shown.
	longestDelay = second * 15 / 100
	// stopNotice is how long after its last move a client can tell of a stop: one frame at 60 Hz.
	stopNotice = second / 60
	// maxTrail bounds the reports that wait for their steps.
	maxTrail = 128
)

// acceptedReport is a report that was believed.
type acceptedReport struct {
	movewire.Report
	// anchor is the point near the body's centre that is surely on the right side of every wall.
	anchor step.Point
}

// reported drives a player whose own client moves them.
type reported struct {
	*Mover
	judge     judge
	teleports teleports
	footing   footing
	// trail holds the believed reports in order, from the one that the last step used.
	trail []acceptedReport
	// lastStamp is as the client gave it. judgedUntil is as it was believed, and time before it is spent.
	lastStamp, judgedUntil int64
	// stepped is the last step that the room was told of.
	stepped int64

	// delay keeps the player behind the tick, so that a report of a stop mostly
	// comes before the guess has run past it.
	delay    int64
	lateness lateness

	place movewire.Place
	// unheeded is set from a Place until the first report that follows it.
	unheeded, placeDue bool
	pushDue            geom.Vec
}

func newReported(m *Mover) *reported {
	r := &reported{Mover: m, judge: newJudge(m.world), footing: newFooting(m.world.arena), trail: make([]acceptedReport, 0, 8)}
	r.teleports = newTeleports(&r.judge)
	return r
}

func (r *reported) newest() *acceptedReport { return &r.trail[len(r.trail)-1] }

func (r *reported) receive(kind byte, body []byte, now int64) (future bool, err error) {
	if kind != movewire.KindReport && kind != movewire.KindTeleport && kind != movewire.KindStart {
		return false, r.wrongKind(kind)
	}
	report, err := movewire.ReadReport(body, r.world.arena.Level.Dimensions)
	if err != nil {
		return false, err
	}
	if kind == movewire.KindStart {
		r.teleports.stateStart(bounded(report.Position))
		return false, nil
	}
	report.Teleport = kind == movewire.KindTeleport
	if report.Time < r.lastStamp {
		return false, fault.BadFrame.New("reports are out of order: one is stamped %d µs before the last", r.lastStamp-report.Time)
	}
	r.lastStamp, future = report.Time, report.Time > now+futureSlack
	r.lateness.add(now - report.Time)
	if report.Epoch == r.epoch && !r.traits.Frozen {
		report.Time = max(min(report.Time, now+futureSlack), now-oldestStamp)
		report.Position, report.Velocity = bounded(report.Position), bounded(report.Velocity)
		r.consider(report)
	}
	return future, nil
}

func (r *reported) consider(report movewire.Report) {
	r.unheeded = false
	if !r.placed {
		r.placed, r.stepped = true, min(step.At(report.Time), r.world.now)
		r.trail = append(r.trail, r.judge.admit(report.Position, report.Time))
		r.position, r.entry, r.rotation = r.newest().Position, r.newest().Position, report.Rotation
	}
	last := r.newest()
	report.Time = max(report.Time, last.Time)
	r.judgedUntil = report.Time
	seen, verdict := r.judge.check(last, report)
	if verdict.pending && verdict.limit != movewire.Bounds {
		if teleport, ok := r.teleports.accept(last, report); ok {
			seen, verdict = teleport, violation{}
		}
	}
	if verdict.pending {
		r.violation = verdict
	}
	if verdict.corrected {
		r.correct(report, verdict.limit)
		return
	}
	r.teleports.visit(&seen)
	r.footing.observe(seen.Report)
	// A new delay would bend a straight walk, so it changes only as one begins.
	if last.Velocity == (geom.Vec{}) {
		// Reports that are never late, as gametest's, show at once.
		if r.delay = r.lateness.percentile(90); r.delay > 0 {
			r.delay = min(r.delay+stopNotice, longestDelay)
		}
	}
	if len(r.trail) == maxTrail {
		r.trail = r.trail[:maxTrail-1]
	}
	r.trail, r.known = append(r.trail, seen), seen.Position
}

// correct puts the player back to before a report, or further if that has trapped them.
func (r *reported) correct(report movewire.Report, limit movewire.Cause) {
	last := r.newest()
	position := last.Position
	if limit != movewire.Bounds && r.footing.isTrapped(position, report.Position, step.Time(r.world.now)) {
		if refuge, found := r.refuge(position); found && r.mayEscape(last, refuge) {
			position, last.anchor = refuge, r.judge.admit(refuge, report.Time).anchor
			r.footing.retreatTo(refuge)
		}
	}
	r.put(position, limit)
}

// refuge returns the last foothold before a trap. A player who was put into it, as by a saved place, needs the nearest start.
func (r *reported) refuge(trap geom.Vec) (geom.Vec, bool) {
	if foothold, found := r.footing.before(trap); found || r.footing.hasWalked {
		return foothold, found
	}
	starts := slices.Clone(r.teleports.starts)
	if stated := r.teleports.stated; stated != nil {
		starts = append(starts, *stated)
	}
	if len(starts) == 0 {
		return trap, false
	}
	nearest := slices.MinFunc(starts, func(a, b geom.Vec) int { return cmp.Compare(a.DistanceTo(trap), b.DistanceTo(trap)) })
	return nearest, nearest.DistanceTo(trap) >= r.footing.spacing
}

// mayEscape allows, where teleports are forbidden, only a way that the player could have gone while they were held.
func (r *reported) mayEscape(trapped *acceptedReport, refuge geom.Vec) bool {
	now := step.Time(r.world.now)
	held := min(float64(now-r.footing.refusal.since)/second, resumeGap)
	return r.teleports.allowed() || r.judge.couldReach(trapped, movewire.Report{Time: now, Position: refuge}, held)
}

// put places the player, and ignores their reports until they have heard of it.
func (r *reported) put(position geom.Vec, cause movewire.Cause) {
	seen := r.judge.admit(position, step.Time(r.world.now))
	if cause >= movewire.Frozen {
		// Starting afresh from a place that is part way into a wall would let a player through it.
		seen.anchor = r.newest().anchor
	}
	seen.Time, seen.Position, seen.Rotation = r.judgedUntil, position, r.rotation
	r.trail = append(r.trail[:0], seen)
	r.rest(position)
	r.place = movewire.Place{Epoch: r.epoch, Cause: cause, Position: position}
	r.unheeded, r.placeDue, r.pushDue = true, true, geom.Vec{}
}

func (r *reported) tick(onStep OnStep) {
	shown := step.Time(r.world.now) - r.delay
	last := step.At(shown)
	if newest := r.newest(); newest.Velocity != (geom.Vec{}) && !r.traits.Busy {
		// A guess is no ground for a hit, so steps wait for the reports that cover them.
		last = max(min(last, step.At(newest.Time-1)+1), r.world.now-credit)
	}
	for r.stepped < last {
		r.stepped++
		time := step.Time(r.stepped)
		if current := r.acceptedAt(time); current > 0 {
			r.noteTeleports(current)
			r.trail = append(r.trail[:0], r.trail[current:]...)
		}
		position, _ := r.upToStop(0, time)
		onStep(r.world.start+time, position)
	}
	seen := &r.trail[r.acceptedAt(shown)]
	r.position, r.velocity = r.upToStop(r.acceptedAt(shown), shown)
	r.rotation, r.time = seen.Rotation, shown
	r.noteTeleports(r.acceptedAt(shown))
}

// noteTeleports marks the player as teleported once the trail up to an index is shown.
func (r *reported) noteTeleports(index int) {
	for i := range r.trail[:index+1] {
		r.teleported, r.trail[i].Teleport = r.teleported || r.trail[i].Teleport, false
	}
}

func (r *reported) acceptedAt(time int64) int {
	index := 0
	for index+1 < len(r.trail) && r.trail[index+1].Time <= time {
		index++
	}
	return index
}

// upToStop guesses from the trail's report at an index, but not past a stop that is already known.
// A stop is stamped when the client noticed it, which is after the player last moved.
func (r *reported) upToStop(index int, time int64) (position, velocity geom.Vec) {
	seen := &r.trail[index]
	position, velocity = r.guess(seen, time)
	if index+1 < len(r.trail) && r.trail[index+1].Velocity == (geom.Vec{}) {
		stop := r.trail[index+1].Position
		if stop.Sub(seen.Position).Dot(velocity) >= 0 && position.Sub(stop).Dot(velocity) > 0 {
			return stop, geom.Vec{}
		}
	}
	return position, velocity
}

// guess extrapolates a report to a time, but not through a wall.
func (r *reported) guess(seen *acceptedReport, time int64) (position, velocity geom.Vec) {
	age := max(time-seen.Time, 0)
	seconds := float64(min(age, longestGuess)) / second
	move, velocity := seen.Velocity.Scale(seconds), seen.Velocity
	if move != (geom.Vec{}) && r.judge.walls != level.Off {
		if possible, blocked := r.judge.slide(seen, move); blocked {
			move, velocity = possible, possible.Scale(1/seconds)
		}
	}
	if age >= longestGuess {
		velocity = geom.Vec{}
	}
	return seen.Position.Add(move), velocity
}

func (r *reported) teleport(position geom.Vec) {
	cause := movewire.Teleport
	if !r.placed {
		cause, r.stepped = movewire.Spawn, r.world.now
	}
	if !r.respawning {
		// Rules that move a player away do not mean them to jump back.
		clear(r.teleports.visited)
	}
	r.judge.leftBounds = false
	r.footing.startAt(position)
	r.put(position, cause)
}

func (r *reported) push(velocity geom.Vec) {
	r.pushDue = bounded(r.pushDue.Add(velocity))
	r.judge.allow(velocity)
}

func (r *reported) traitsChanged(before movewire.Traits) {
	r.judge.setSpeeds(r.traits)
	if r.placed && r.traits.Frozen && !before.Frozen {
		r.put(r.newest().Position, movewire.Frozen)
	}
}

func (r *reported) mayRespawn() bool {
	return r.judge.leftBounds || r.placed && r.teleports.allowed() && !r.traits.Frozen
}

// restart takes the game's word only where teleports are allowed.
func (r *reported) restart() geom.Vec {
	if stated := r.teleports.stated; stated != nil && r.teleports.allowed() {
		return *stated
	}
	if start := r.world.arena.Level.Start; start != nil {
		return *start
	}
	return r.entry
}

func (r *reported) resync() {
	r.placeDue = r.unheeded
	r.judge.resumed = r.placed && !r.unheeded
}

func (r *reported) forgetClient() { r.lastStamp = 0 }

func (r *reported) appendUpdate(payload []byte, _ bool) []byte {
	if r.placeDue {
		payload, r.placeDue = movewire.AppendPlace(payload, r.place), false
	}
	if r.pushDue != (geom.Vec{}) {
		payload, r.pushDue = movewire.AppendPush(payload, r.pushDue), geom.Vec{}
	}
	return payload
}
