package script

import (
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/teams"
)

// addMatches serves what a script can know and do about teams and ratings.
func addMatches(s *Session) {
	room := s.Room
	s.opening["teams"], s.opening["is_rated"] = room.TeamCount(), room.IsRated()
	room.OnMatchStart(func() {
		s.catchUp()
		s.Call("match_start")
	})
	match, _ := gameserver.Find[*teams.Match](room)
	keepUndo := func() {
		if match != nil {
			s.OnUndo(match.Checkpoint())
		}
	}
	s.Serve("update_ratings", func(scores []float64) error {
		keepUndo()
		return room.UpdateRatings(scores...)
	})
	s.Serve("set_find_replacements", func(find bool) {
		keepUndo()
		room.SetFindReplacements(find)
	})
	s.Serve("finds_replacements", room.FindReplacements)
	s.Serve("rating", (*gameserver.Player).Rating)
	s.Serve("set_rating", (*gameserver.Player).SetRating)
}
