package motion

import (
	"math"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
)

const (
	// leastStand is for how long a player must be on the ground for a place to count. The top of a jump is shorter.
	leastStand = second / 10
	// longestStride is for how long after a rest a moving player may be between two tiles of a grid.
	longestStride = second
	// fallReports is after how many reports of a growing downward speed it is a fall, even at a steady speed.
	fallReports = 4
	// maxFootholds is how many places back a trapped player can be put.
	maxFootholds = 8
	// A player is trapped once the same jump has been refused so many times, over so long.
	trapRefusals, trapTime = 3, second / 4
)

// footing remembers where a reported player had ground under their feet, so that
// neither a save nor a correction leaves them where the game can only kill them again.
// The server has no floors in 3D, so it goes by their velocity.
type footing struct {
	// down is the sign of a fall's Y, and spacing the least distance between two footholds.
	down, spacing float64

	grounded      bool
	groundedSince int64
	position      geom.Vec
	sinking       float64
	speedUps      int

	// last is the newest place where they stood, and footholds are earlier ones, oldest first.
	last      geom.Vec
	footholds []geom.Vec
	hasWalked bool

	// rest is where they last stood still. They are in a stride if they left it less than longestStride ago.
	rest                geom.Vec
	restEnded           int64
	isStill, isInStride bool

	refusal refusal
}

// refusal counts the corrections of one jump.
type refusal struct {
	from, to geom.Vec
	count    int
	// since is the time of the first, and tried that of the last try at an escape.
	since, tried int64
}

func newFooting(arena *Arena) footing {
	f := footing{down: 1, spacing: arena.landmarks.nearby * 2 / 3}
	if arena.Level.Dimensions == 3 {
		f.down = -1
	}
	return f
}

// startAt forgets the past. The place counts as ground until a report says otherwise.
func (f *footing) startAt(position geom.Vec) {
	*f = footing{down: f.down, spacing: f.spacing, grounded: true, groundedSince: math.MaxInt64, position: position}
}

func (f *footing) observe(report movewire.Report) {
	if f.grounded && report.Time-f.groundedSince >= leastStand {
		f.stand(f.position)
		if f.isStill {
			f.rest, f.restEnded, f.isInStride = f.position, report.Time, true
		}
	}
	f.isStill = report.Velocity == geom.Vec{}
	f.isInStride = f.isInStride && report.Time-f.restEnded < longestStride
	if report.Position.DistanceTo(f.refusal.from) >= f.spacing {
		f.refusal = refusal{}
	}
	sinking, slack := report.Velocity.Y*f.down, f.spacing/64
	if sinking < slack {
		f.speedUps = 0
	} else if sinking > f.sinking+slack {
		f.speedUps++
	}
	// A steady speed is a slope, a lift, or a game seen from above.
	grounded := math.Abs(sinking) < slack || math.Abs(sinking-f.sinking) < slack && f.speedUps < fallReports
	if !f.grounded || report.Time < f.groundedSince {
		f.groundedSince = report.Time
	}
	f.grounded, f.position, f.sinking = grounded, report.Position, sinking
}

func (f *footing) stand(position geom.Vec) {
	f.last = position
	if count := len(f.footholds); count == 0 || f.footholds[count-1].DistanceTo(position) >= f.spacing {
		f.footholds = append(slices.Delete(f.footholds, 0, max(0, count+1-maxFootholds)), position)
		f.hasWalked = f.hasWalked || count > 0
	}
}

// place returns where they are if that is on the ground, and otherwise where they last were.
// In a stride it is where that began, since a game on a grid never finds back to its tiles.
func (f *footing) place() (geom.Vec, bool) {
	if f.isInStride && !f.isStill {
		return f.rest, true
	}
	if f.grounded {
		return f.position, true
	}
	return f.last, len(f.footholds) > 0
}

// isTrapped counts a refused jump. A game that respawns its player makes the same one
// again and again, since each correction puts them back into the pit or onto the spikes.
func (f *footing) isTrapped(from, to geom.Vec, now int64) bool {
	r := &f.refusal
	if from.DistanceTo(to) < f.spacing {
		return false
	}
	if r.count == 0 || from.DistanceTo(r.from) >= f.spacing || to.DistanceTo(r.to) >= f.spacing {
		*r = refusal{from: from, to: to, since: now, tried: now}
	}
	if r.count++; r.count < trapRefusals || now-r.tried < trapTime {
		return false
	}
	r.tried = now
	return true
}

// before returns the newest foothold that is clear of a trap.
func (f *footing) before(trap geom.Vec) (geom.Vec, bool) {
	for _, foothold := range slices.Backward(f.footholds) {
		if foothold.DistanceTo(trap) >= f.spacing {
			return foothold, true
		}
	}
	return trap, false
}

// retreatTo forgets the trap, and the footholds after a place.
func (f *footing) retreatTo(place geom.Vec) {
	f.footholds = f.footholds[:slices.Index(f.footholds, place)+1]
	f.last, f.position, f.refusal, f.isInStride = place, place, refusal{}, false
}
