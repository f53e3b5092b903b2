package rules

import (
	"slices"
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// maxExtrapolation is how far past its newest snapshot a client draws before it holds.
const maxExtrapolation = 250 * time.Millisecond

// Stamp holds a client's timestamps of an action, for lag compensation, in seconds of the shared clock.
type Stamp struct {
	// At is the client's clock, View the time at which it drew others, and
	// Known the time of its newest snapshot.
	At, View, Known float64
}

// Moment is a [Stamp] after the server has clamped it to the times that it accepts. A game that writes its own
// combat can judge hits with [Stamp.Believe] and [Moment.Places].
type Moment struct{ At, View, Known time.Time }

// Believe clamps a stamp to the times that the server accepts: no older than the rewind limit, not
// in the future, and not before the player's last action.
func (s Stamp) Believe(now, lastAction time.Time, limit time.Duration) Moment {
	oldest := now.Add(-limit)
	at := within(s.At, latest(oldest, lastAction), now)
	return Moment{At: at, View: within(s.View, oldest, at), Known: within(s.Known, oldest.Add(-maxExtrapolation), now)}
}

// within compares in seconds, since a forged number may not fit a time.
func within(stamp float64, from, to time.Time) time.Time {
	micros := stamp * 1e6
	switch {
	case micros >= float64(to.UnixMicro()):
		return to
	case micros > float64(from.UnixMicro()):
		return time.UnixMicro(int64(micros + 0.5))
	}
	return from
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// after returns the moment that the attacker reaches a while later. By then newer snapshots have come.
func (m Moment) after(wait time.Duration) Moment {
	if wait == 0 {
		return m
	}
	view := m.View.Add(wait)
	return Moment{At: m.At.Add(wait), View: view, Known: latest(m.Known, view)}
}

// Places returns where the attacker may have seen a target: on its true path
// and, if their snapshots had run out, where they extrapolated it to.
func (m Moment) Places(target *gameserver.Entity) []gameserver.Vec {
	places := []gameserver.Vec{target.DrawnAt(m.View, target.Room().Now())}
	if m.Known.Before(m.View) {
		drawn := m.Known.Add(min(m.View.Sub(m.Known), maxExtrapolation))
		places = append(places, target.DrawnAt(drawn, m.Known))
	}
	return places
}

// trail is a player's last steps, which tell where they stood at a stamp.
type trail []footprint

type footprint struct {
	at       time.Time
	position gameserver.Vec
}

// trailLength covers 2 s of steps, and maxLead the wait of inputs in the server's buffer.
const (
	trailLength = 120
	maxLead     = 150 * time.Millisecond
)

func (t *trail) add(at time.Time, position gameserver.Vec) {
	if len(*t) == 2*trailLength {
		*t = slices.Delete(*t, 0, trailLength)
	}
	*t = append(*t, footprint{at, position})
}

func (t trail) placeAt(p *gameserver.Player, at time.Time) gameserver.Vec {
	index, _ := slices.BinarySearchFunc(t, at, func(step footprint, at time.Time) int { return step.at.Compare(at) })
	switch {
	case len(t) == 0:
		return p.Position()
	case index < len(t):
		return t[index].position
	}
	lead := min(at.Sub(t[len(t)-1].at), maxLead)
	ahead := p.Position().Add(p.Velocity().Scale(lead.Seconds()))
	if !isInReach(p.Room(), p.Position(), ahead) {
		return p.Position()
	}
	return ahead
}
