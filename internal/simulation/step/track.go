package step

import "sort"

// Repeat says what happens at the end of a track.
type Repeat int

// The ways to follow a track.
const (
	Loop Repeat = iota
	BackAndForth
	Once
)

// Track is the path of a trap or a lift.
type Track struct {
	// ID names the trap or lift in the level's scene.
	ID string `json:"id"`
	// HeadStart is the microseconds of travel that are done before it starts.
	HeadStart int64      `json:"head_start"`
	Repeat    Repeat     `json:"repeat"`
	Points    []Waypoint `json:"points"`
	// Running is whether the track starts with its room.
	Running bool `json:"running"`
}

// Waypoint is x, y and z in units, then the microseconds from the first waypoint.
type Waypoint [4]int64

// longestLeg, in microseconds, keeps a length times a duration inside 64 bits.
const longestLeg = 1 << 31

// Run is when a track moves, in microseconds since its room's start.
// Before Start it waits, and after Stop it stands still.
type Run struct{ Start, Stop int64 }

// Never is the Stop of a run that goes on.
const Never = 1 << 60

// Covers reports whether the track is running at a time.
func (r Run) Covers(micros int64) bool { return r.Start <= micros && micros < r.Stop }

// Place returns where the track is at a time since its room's start.
func (t *Track) Place(run Run, micros int64) (x, y, z int64) {
	last := len(t.Points) - 1
	if last == 0 {
		return t.Points[0][0], t.Points[0][1], t.Points[0][2]
	}
	pass := t.Points[last][3]
	elapsed := max(min(micros, run.Stop)-run.Start, 0) + t.HeadStart
	switch t.Repeat {
	case Loop:
		elapsed %= pass
	case BackAndForth:
		elapsed = pass - abs(elapsed%(2*pass)-pass)
	case Once:
		elapsed = min(elapsed, pass)
	}
	next := max(1, sort.Search(last, func(i int) bool { return t.Points[i][3] >= elapsed }))
	a, b := &t.Points[next-1], &t.Points[next]
	part, of := elapsed-a[3], b[3]-a[3]
	return a[0] + (b[0]-a[0])*part/of, a[1] + (b[1]-a[1])*part/of, a[2] + (b[2]-a[2])*part/of
}
