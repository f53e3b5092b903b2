package script

import (
	"math"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
)

const (
	// The rewind limit of a room without the stock abilities, and the most that they allow.
	usualRewind, longestRewind = 600 * time.Millisecond, 1500 * time.Millisecond
	// mostGuessed is how many ticks past its newest snapshot a client draws before it holds.
	mostGuessed = 5
)

// sight is a client's own word on how it drew others. Its times are in ticks before now.
type sight struct {
	// View is the time that it drew, and Known that of its newest snapshot.
	View, Known float64
	// At the time Wrong it learned that what it had guessed since WrongKnown was off. Share is how much of that error it still drew.
	Wrong, WrongKnown, Share float64
}

// seen is where a client drew those entities that it had in view.
type seen struct {
	// PoseAge is how many ticks old their rotations were.
	PoseAge float64
	IDs     []int64
	Places  []gameserver.Vector3
}

// addHitboxes tells Godot where a shooter drew the entities that have hitboxes.
func addHitboxes(s *Session) {
	abilities, _ := gameserver.Find[*rules.Abilities](s.Room)
	s.Serve("seen", func(p *gameserver.Player, ids []int64, claimed sight) *seen {
		limit := usualRewind
		if abilities != nil {
			limit = min(abilities.RewindLimit, longestRewind)
		}
		if limit <= 0 {
			return nil
		}
		believed := claimed.within(float64(limit) / float64(gameserver.TickInterval))
		answer := &seen{PoseAge: max(believed.View, believed.Known), IDs: []int64{}, Places: []gameserver.Vector3{}}
		for _, id := range ids {
			if e := s.Room.Entity(id); e != nil && p.Sees(e) {
				answer.IDs, answer.Places = append(answer.IDs, id), append(answer.Places, gameserver.Vector3(believed.placeOf(e)))
			}
		}
		return answer
	})
}

// within returns a sight that an honest client could have had, no older than limit.
func (s sight) within(limit float64) sight {
	if !(s.View >= 0 && s.View <= limit) {
		return sight{View: between(s.View, 0, limit)}
	}
	s.Known = between(s.Known, 0, min(limit, math.Ceil(s.View+mostGuessed)))
	// A fading error only shifts the place. An honest one often began before the limit.
	s.Wrong = between(s.Wrong, s.View, s.View+2*mostGuessed)
	s.WrongKnown = between(s.WrongKnown, s.Wrong, math.Ceil(s.Wrong+2*mostGuessed))
	s.Share = between(s.Share, 0, 1)
	return s
}

// between takes NaN as the least.
func between(value, least, most float64) float64 {
	if value > least {
		return min(value, most)
	}
	return least
}

func (s sight) placeOf(e *gameserver.Entity) gameserver.Vec {
	now := e.Room().Now()
	drawn := func(view, known float64) gameserver.Vec {
		ago := func(ticks float64) time.Time {
			return now.Add(-time.Duration(ticks * float64(gameserver.TickInterval)))
		}
		return e.DrawnAt(ago(max(view, known-mostGuessed)), ago(known))
	}
	place := drawn(s.View, s.Known)
	if s.Share > 0 {
		place = place.Add(drawn(s.Wrong, s.WrongKnown).Sub(drawn(s.Wrong, s.Known)).Scale(s.Share))
	}
	return place
}

// sceneWalls answers the stock abilities in a 3D level, whose walls only Godot knows.
type sceneWalls struct{ session *Session }

func addSceneWalls(s *Session) {
	if s.Room.Level().Dimensions == 3 {
		s.OnOpen(func() { gameserver.Provide(s.Room, sceneWalls{s}) })
	}
}

// RaycastScene is [gameserver.Room.Raycast] in Godot's scene.
func (w sceneWalls) RaycastScene(from, to gameserver.Vec) (point gameserver.Vec, hit bool) {
	if stop := Ask[*gameserver.Vec](w.session, "first_wall", from, to); stop != nil {
		return *stop, true
	}
	return to, false
}
