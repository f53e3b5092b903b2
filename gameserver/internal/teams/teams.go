// Package teams is a room's side of a match: who is on which team, when play starts, and what a result does to ratings.
package teams

import (
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// stage is how far a member has come.
type stage int

const (
	expected stage = iota
	loading
	loaded
	ready
	away
)

// Member is someone who was given a seat in the match.
type Member struct {
	service.MatchSeat
	stage stage
	// played is set for one whom the next result counts for.
	played bool
}

// Match belongs to its room's goroutine.
type Match struct {
	Rules service.MatchRules
	// IsRated is false in a room that players joined by themselves, where they could choose their opponents.
	IsRated           bool
	HasStarted        bool
	FindsReplacements bool

	members []*Member
	// deadline ends the wait for arrivals, and then the wait for players to be ready. It is zero for no limit.
	deadline time.Time
	gathered bool
	changed  bool
	// unstored holds the changes of ratings that the room has yet to take.
	unstored []service.RatingChange
}

// New returns the match of a room that opens now. It has no seats if matchmaking did not make it.
func New(made service.Match, now time.Time) *Match {
	m := &Match{Rules: made.Rules, IsRated: len(made.Seats) > 0, deadline: now.Add(seconds(made.Rules.ArrivalTime))}
	m.FindsReplacements = m.IsRated && m.Rules.FindReplacements
	for _, seat := range made.Seats {
		m.members = append(m.members, &Member{MatchSeat: seat})
	}
	return m
}

func seconds(count float64) time.Duration { return time.Duration(count * float64(time.Second)) }

// Place returns the member that a player would be. One who comes back keeps their rating, and one with no team gets the smallest.
func (m *Match) Place(seat service.MatchSeat) *Member {
	for _, known := range m.members {
		if known.Character == seat.Character {
			// The result of their last match may have been stored since this one was made.
			if known.stage == expected {
				known.Rating = seat.Rating
			}
			return known
		}
	}
	if seat.Team == 0 {
		sizes := make([]int, m.Rules.Teams)
		for _, other := range m.members {
			sizes[other.Team-1]++
		}
		seat.Team, seat.Rating = slices.Index(sizes, slices.Min(sizes))+1, service.FirstRating()
	}
	return &Member{MatchSeat: seat}
}

// Join notes that a member from Place was let in.
func (m *Match) Join(member *Member) {
	if !slices.Contains(m.members, member) {
		m.members = append(m.members, member)
	}
	member.stage, m.changed = loading, true
}

// Load notes that a member's scene has loaded.
func (m *Match) Load(member *Member) {
	member.stage, member.played, m.changed = max(member.stage, loaded), member.played || m.HasStarted, true
}

// Ready notes that a member is ready. It cannot be taken back, so nobody can keep the others waiting.
func (m *Match) Ready(member *Member) {
	if member.stage < ready {
		member.stage, m.changed = ready, true
	}
}

// Leave forgets a member, unless the result is still to count for them.
func (m *Match) Leave(member *Member) {
	member.stage, m.changed = away, true
	if !m.IsRated || !member.played {
		m.members = slices.DeleteFunc(m.members, func(other *Member) bool { return other == member })
	}
}

func (m *Match) has(stages ...stage) bool {
	return slices.ContainsFunc(m.members, func(member *Member) bool { return slices.Contains(stages, member.stage) })
}

// Advance reports whether the match starts now.
func (m *Match) Advance(now time.Time) bool {
	if m.HasStarted || !m.has(loaded, ready) {
		return false
	}
	if !m.gathered {
		if m.has(expected, loading) && now.Before(m.deadline) {
			return false
		}
		m.gathered, m.changed, m.deadline = true, true, now.Add(seconds(m.Rules.ReadyTime))
		if !m.IsRated && m.Rules.ReadyTime > 0 {
			m.deadline = time.Time{}
		}
		for _, member := range m.members {
			if member.stage == expected {
				member.stage = away
			}
		}
	}
	if m.has(loading, loaded) && (m.deadline.IsZero() || now.Before(m.deadline)) {
		return false
	}
	m.HasStarted, m.changed, m.deadline = true, true, time.Time{}
	for _, member := range m.members {
		member.played = member.stage == loaded || member.stage == ready
	}
	return true
}

// Touch has the next call of News give the state, changed or not.
func (m *Match) Touch() { m.changed = true }

// News returns what players are told of the match, if that has changed since the last call.
func (m *Match) News() (news wire.Match, changed bool) {
	if !m.changed {
		return news, false
	}
	m.changed = false
	news = wire.Match{Teams: make([][]wire.TeamMember, m.Rules.Teams), HasStarted: m.HasStarted, AsksReady: m.Rules.ReadyTime > 0}
	if !m.deadline.IsZero() {
		news.Deadline = float64(m.deadline.UnixMicro()) / 1e6
	}
	for _, member := range m.members {
		if member.stage != away {
			news.Teams[member.Team-1] = append(news.Teams[member.Team-1], wire.TeamMember{
				Name: member.Name, Account: member.Account, Present: member.stage >= loaded, Ready: member.stage == ready,
			})
		}
	}
	return news, true
}
