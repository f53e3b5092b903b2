package rules

import (
	"math"
	"slices"
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// shot is a projectile in flight. Its place depends on nothing but the time
// since its launch, and a player's moves only in that player's steps.
type shot struct {
	cast
	entity   *gameserver.Entity
	heading  gameserver.Vec
	launched Moment
	flown    float64
}

// impactLinger keeps a spent projectile for as long as its last place and its event take to go out.
const impactLinger = 2 * gameserver.TickInterval

func (a *Abilities) launch(c cast) {
	s := &shot{cast: c, heading: c.heading(), launched: c.moment}
	shots := &a.shots
	if p := c.attacker.Player(); p != nil {
		s.entity, shots = p.Spawn(c.ability.Name, c.from), &a.casters.of(p).shots
		s.entity.SetPrivate("shot", c.shot)
	} else {
		s.entity = a.room.Spawn(c.ability.Name, c.from)
	}
	s.entity.MoveTo(c.from, s.heading.Scale(c.ability.Speed))
	s.entity.SetRotation(facing(a.room, s.heading))
	*shots = append(*shots, s)
	// A player who is hidden takes no steps, and their projectiles must still end.
	a.room.After(time.Duration(s.reach()/c.ability.Speed*float64(time.Second))+2*time.Second, s.entity.Remove)
}

// facing turns a 2D entity's x axis, or a 3D entity's -z axis, along a heading.
func facing(room *gameserver.Room, heading gameserver.Vec) gameserver.Vec {
	if room.Level().Dimensions == 2 {
		return gameserver.Vec{Z: math.Atan2(heading.Y, heading.X)}
	}
	return gameserver.Vec{X: math.Asin(max(-1, min(1, heading.Y))), Y: math.Atan2(-heading.X, -heading.Z)}
}

func (s *shot) reach() float64 { return s.ability.MaxRange + s.ability.FadeBand }

func (s *shot) placeAfter(distance float64) gameserver.Vec {
	return s.from.Add(s.heading.Scale(distance))
}

// fly moves shots up to a time. A hit's hooks may add to them meanwhile.
func (a *Abilities) fly(shots *[]*shot, until time.Time) {
	for i := 0; i < len(*shots); {
		if s := (*shots)[i]; s.entity.IsRemoved() || a.advance(s, until) {
			*shots = slices.Delete(*shots, i, i+1)
		} else {
			i++
		}
	}
}

// advance reports whether the shot is spent. It goes in stretches of one step,
// so a launch that came late still meets each target where the attacker saw it.
func (a *Abilities) advance(s *shot, until time.Time) (spent bool) {
	const stretch = time.Second / 60
	for s.moment.At.Before(until) {
		flight := s.moment.At.Sub(s.launched.At) + min(stretch, until.Sub(s.moment.At))
		s.moment = s.launched.after(flight)
		s.moment.View = latest(s.moment.View, a.room.Now().Add(-a.rewindLimit()))
		s.moment.Known = latest(s.moment.Known, s.moment.View)
		if a.sweep(s, min(s.ability.Speed*flight.Seconds(), s.reach())) {
			s.entity.MoveTo(s.placeAfter(s.flown), gameserver.Vec{})
			s.entity.Emit("impact", nil)
			a.room.After(impactLinger, s.entity.Remove)
			return true
		}
	}
	s.entity.MoveTo(s.placeAfter(s.flown), s.heading.Scale(s.ability.Speed))
	return false
}

// sweep moves a shot on to a distance from its launch, and reports whether it ended on the way.
func (a *Abilities) sweep(s *shot, distance float64) (ended bool) {
	from := s.placeAfter(s.flown)
	if wall, hit := firstWall(a.room, from, s.placeAfter(distance)); hit {
		distance, ended = s.from.DistanceTo(wall), true
	}
	var first *gameserver.Entity
	var seen gameserver.Vec
	for _, t := range a.candidates(&s.cast, from, distance-s.flown+s.ability.Radius) {
		for _, place := range s.places(t) {
			if touch, ok := s.touches(place, t.radius); ok && touch <= distance {
				first, seen, distance = t.Entity, place, touch
			}
		}
	}
	s.flown = distance
	if first != nil && a.Random() < s.ability.chance(distance) {
		a.hit(&s.cast, first, seen)
	}
	return ended || first != nil || distance >= s.reach()
}

// touches returns how far from its launch the shot first touches a ball, unless it has passed it.
func (s *shot) touches(centre gameserver.Vec, radius float64) (distance float64, ok bool) {
	toward, reach := centre.Sub(s.from), radius+s.ability.Radius
	along := toward.Dot(s.heading)
	inside := reach*reach - (toward.Dot(toward) - along*along)
	if inside < 0 || along+math.Sqrt(inside) < s.flown {
		return 0, false
	}
	return max(s.flown, along-math.Sqrt(inside)), true
}
