package session

import (
	"crypto/rand"
	"time"
)

// Clock is a server's time: the Unix time at its start plus the monotonic time
// since, so that a step of the system's date cannot move it.
type Clock struct {
	// Name differs for each clock, which tells a client when to snap.
	Name  string
	start time.Time
}

// NewClock returns a clock that starts at the system's date.
func NewClock() Clock { return Clock{Name: rand.Text()[:12], start: time.Now()} }

// Now returns microseconds since the Unix epoch.
func (c Clock) Now() int64 { return c.at(time.Now()) }

func (c Clock) at(moment time.Time) int64 {
	return c.start.UnixMicro() + moment.Sub(c.start).Microseconds()
}
