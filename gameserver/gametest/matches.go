package gametest

import (
	"encoding/json"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// WithTeams makes the room as matchmaking would, for the players of these names. Each still has to [Room.Join].
// The level's TickhallMatch gives the rules. With none, the teams are as many and as large as those given.
func WithTeams(teams ...[]string) Option { return func(o *options) { o.teams = teams } }

// JoinTeam is [Room.Join] for a replacement, whom matchmaking sends to a team.
func (r *Room) JoinTeam(name string, team int) *Client {
	r.t.Helper()
	if !r.FindReplacements() || team < 1 || team > r.rules.Teams || len(r.PlayersOfTeam(team)) >= r.rules.TeamSize {
		r.t.Fatalf("the room asks for no replacement on team %d", team)
	}
	r.teams[name] = team
	return r.Join(name)
}

// StoredRating returns the rating that the database has for the player of a name.
func (r *Room) StoredRating(player, rating string) float64 {
	return r.store.rating(player, rating).Value
}

// ReadyUp is GDScript's matchmaking.ready_up(). It runs a tick.
func (c *Client) ReadyUp() {
	c.room.t.Helper()
	if _, err := Request[any](c, wire.ReadyNote, nil); err != nil {
		c.room.t.Fatalf("the player cannot get ready: %v", err)
	}
}

type ratingKey struct {
	character int64
	name      string
}

func addRatings(s *store) {
	s.ratings = map[ratingKey]service.Rating{}
	fold(s, service.RatingChanges, func(change service.RatingChange) {
		key := ratingKey{change.Character, change.Name}
		s.ratings[key] = change.Apply(s.ratingAt(key))
	})
}

func (s *store) ratingAt(key ratingKey) service.Rating {
	if rating, known := s.ratings[key]; known {
		return rating
	}
	return service.FirstRating()
}

func (s *store) rating(player, name string) service.Rating {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.ratingAt(ratingKey{s.characters[player], name})
}

// makeMatch returns what matchmaking would tell the room, or nil if the test gave no teams.
func (r *Room) makeMatch(played *level.Level, teams [][]string) json.RawMessage {
	r.t.Helper()
	if teams == nil {
		return nil
	}
	r.rules, r.teams = level.DefaultMatchRules(played.Name), map[string]int{}
	r.rules.Teams = len(teams)
	var seats []service.MatchSeat
	for team, names := range teams {
		r.rules.TeamSize = max(r.rules.TeamSize, len(names))
		for _, name := range names {
			character := r.store.characterNamed(name)
			seats = append(seats, service.MatchSeat{
				Account: r.store.accountOf(character), Character: character, Name: name, Team: team + 1, Rating: service.FirstRating(),
			})
			r.teams[name] = team + 1
		}
	}
	if played.Match != nil {
		if r.rules.Teams > played.Match.Teams || r.rules.TeamSize > played.Match.TeamSize {
			r.t.Fatalf("the level has %d teams of %d; give WithTeams no more", played.Match.Teams, played.Match.TeamSize)
		}
		r.rules = *played.Match
	}
	encoded, _ := json.Marshal(service.Match{Rules: r.rules, Seats: seats}) // Loading has checked the numbers.
	return encoded
}

// withMatchSeat adds what the authserver knows of a player in a match.
func (r *Room) withMatchSeat(arrival seat.Arrival) seat.Arrival {
	r.t.Helper()
	if r.teams != nil {
		if arrival.Team, arrival.Rating = r.teams[arrival.Name], r.store.rating(arrival.Name, r.rules.RatingName); arrival.Team == 0 {
			r.t.Fatalf("%s has no seat in the match; name them in WithTeams, or call JoinTeam", arrival.Name)
		}
	}
	return arrival
}
