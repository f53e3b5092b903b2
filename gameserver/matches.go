package gameserver

import (
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/tickhall/tickhall/gameserver/internal/teams"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Team returns the player's team, from 1. It is zero in a level with no TickhallMatch node.
// Clients get it as the property "team".
func (p *Player) Team() int {
	if p.member == nil {
		return 0
	}
	return p.member.Team
}

// TeamCount returns how many teams the level's TickhallMatch node has, or zero.
func (r *Room) TeamCount() int {
	if r.teams == nil {
		return 0
	}
	return r.teams.Rules.Teams
}

// PlayersOfTeam returns the players of a team who are in the room. The first team is 1.
func (r *Room) PlayersOfTeam(team int) []*Player {
	return slices.DeleteFunc(slices.Clone(r.players), func(p *Player) bool { return p.Team() != team })
}

// OnMatchStart runs once, in a level with a TickhallMatch node, when every player
// has arrived and is ready, or the time for that has run out.
func (r *Room) OnMatchStart(hook func()) { r.hooks.matchStart = append(r.hooks.matchStart, hook) }

// HasMatchStarted reports whether the hooks of [Room.OnMatchStart] have been run.
func (r *Room) HasMatchStarted() bool { return r.teams != nil && r.teams.HasStarted }

// IsRated reports whether matchmaking made the room. A result changes no rating in any other.
func (r *Room) IsRated() bool { return r.teams != nil && r.teams.IsRated }

// SetFindReplacements says whether matchmaking fills the free seats of the room's teams.
// It does nothing in a room that matchmaking did not make.
func (r *Room) SetFindReplacements(find bool) {
	if r.IsRated() {
		r.teams.FindsReplacements = find
	}
}

// FindReplacements reports whether matchmaking fills the free seats of the room's teams.
func (r *Room) FindReplacements() bool { return r.teams != nil && r.teams.FindsReplacements }

// UpdateRatings takes a result, as a score for each team in order. The highest score wins, and equal scores
// draw. It counts for all who played since the match started, also if they have left. It ends the search for replacements.
func (r *Room) UpdateRatings(scores ...float64) error {
	if r.teams == nil {
		return errors.New("the level has no teams; add a TickhallMatch node to its scene, and export the level")
	}
	err := r.teams.Rate(scores)
	r.saveDue = r.saveDue || err == nil
	return err
}

// Rating returns the rating by which the player was matched, with this room's changes.
// It is 1500 for a new character, and in a room that matchmaking did not make.
func (p *Player) Rating() float64 {
	if p.member == nil {
		return service.FirstRating().Value
	}
	return p.member.Rating.Value
}

// SetRating replaces the character's rating of a name, in any room. A level's rating has
// the level's name, unless its TickhallMatch gives another. The value is at most a million from zero.
func (p *Player) SetRating(name string, value float64) error {
	if !service.IsRatingName(name) || !(math.Abs(value) <= service.MaxRating) {
		return errors.New("a rating needs a name of 1 to 128 characters, and a value from -1,000,000 to 1,000,000")
	}
	if p.member != nil && name == p.room.teams.Rules.RatingName {
		p.member.Rating.Value = value
	}
	// A result that came earlier in this tick must be stored first.
	p.room.publishRatings()
	publish(p.room, service.RatingChanges, service.RatingChange{Character: p.Character(), Name: name, Value: value, Set: true})
	return nil
}

func (r *Room) publishRatings() {
	if r.teams != nil {
		for _, change := range r.teams.TakeChanges() {
			publish(r, service.RatingChanges, change)
		}
	}
}

// addTeams comes before the game function, so that every hook of the game's knows the teams.
func (r *Room) addTeams() {
	var made service.Match
	switch rules := r.setup.Level.Match; {
	case r.setup.Match != nil:
		if err := json.Unmarshal(r.setup.Match, &made); err != nil {
			panic(err)
		}
	case rules != nil:
		made.Rules = *rules
	default:
		return
	}
	match := teams.New(made, r.Now())
	r.teams, r.match = match, true
	Provide(r, match)
	r.OnAdmit(func(p *Player) error {
		p.member = match.Place(service.MatchSeat{
			Account: p.Account(), Character: p.Character(), Name: p.Name(), Team: p.arrival.Team, Rating: p.arrival.Rating,
		})
		return nil
	})
	r.OnJoin(func(p *Player) {
		match.Join(p.member)
		p.Set("team", p.Team())
	})
	r.OnReady(func(p *Player) { match.Load(p.member) })
	r.OnLeave(func(p *Player) { match.Leave(p.member) })
	r.OnTick(r.advanceMatch)
	r.hooks.reseat = append(r.hooks.reseat, func(*Player) { match.Touch() })
	r.hooks.batch = append(r.hooks.batch, r.publishRatings)
	r.handlers[wire.ReadyNote] = func(p *Player, message wire.Message) {
		match.Ready(p.member)
		message.Name = "ready" // A reply is encoded as a game's own, whose names have no @.
		r.reply(p, message, nil, nil)
	}
}

func (r *Room) advanceMatch() {
	starts := r.teams.Advance(r.Now())
	if news, changed := r.teams.News(); changed {
		body, _ := r.encode("match", news) // The protocol's own types always fit.
		for _, p := range r.players {
			p.conn.Send(wire.Message{Kind: wire.Note, Name: wire.MatchNote, Body: body})
		}
	}
	if starts {
		runAll(r.hooks.matchStart)
	}
}
