package teams

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// Rate updates the ratings of all who played, from a score for each team. One who has left is rated only once more.
func (m *Match) Rate(scores []float64) error {
	if len(scores) != m.Rules.Teams {
		return fmt.Errorf("the result has %d scores, and the level %d teams; give one score for each team", len(scores), m.Rules.Teams)
	}
	if slices.ContainsFunc(scores, math.IsNaN) {
		return errors.New("a team's score is not a number")
	}
	if !m.HasStarted {
		return errors.New("the match has not started, so it can have no result")
	}
	m.FindsReplacements = false
	sides, before := make([]side, len(scores)), map[*Member]float64{}
	for _, member := range m.members {
		if s := &sides[member.Team-1]; member.played {
			s.members, s.score, before[member] = append(s.members, member), scores[member.Team-1], member.Rating.Value
		}
		member.played = member.played && member.stage != away
	}
	if sides = slices.DeleteFunc(sides, func(s side) bool { return s.members == nil }); !m.IsRated || len(sides) < 2 {
		return nil
	}
	rate(sides, m.Rules.TeamSize)
	for _, s := range sides {
		for _, member := range s.members {
			m.unstored = append(m.unstored, service.RatingChange{
				Character: member.Character, Name: m.Rules.RatingName, Value: member.Rating.Value - before[member], Deviation: member.Rating.Deviation,
			})
		}
	}
	return nil
}

// TakeChanges returns the changes of ratings since the last call.
func (m *Match) TakeChanges() (changes []service.RatingChange) {
	changes, m.unstored = m.unstored, nil
	return changes
}

// Checkpoint returns a function that takes back the results, and the wish for replacements, from now until it is called.
func (m *Match) Checkpoint() (undo func()) {
	finds, unstored, before := m.FindsReplacements, len(m.unstored), map[*Member]Member{}
	for _, member := range m.members {
		before[member] = *member
	}
	return func() {
		m.FindsReplacements, m.unstored = finds, m.unstored[:min(unstored, len(m.unstored))]
		for member, was := range before {
			member.Rating, member.played = was.Rating, was.played
		}
	}
}
