package script

import (
	"errors"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// boardQuery is what the add-on's leaderboard.gd asks for.
type boardQuery struct {
	Board      string
	PeriodsAgo int
	Count      int
	Skip       int
	Around     *string
	Names      []string
}

func addBoards(s *Session) {
	s.Serve("submit_score", (*gameserver.Player).SubmitScore)
	s.Serve("leaderboard", func(ticket int64, query boardQuery) {
		board := s.Room.Leaderboard(query.Board, query.PeriodsAgo)
		done := func(read gameserver.Standings, err error) { s.Resume(ticket, forScript(read, s.Room.Now()), err) }
		switch {
		case query.Around != nil:
			board.Around(*query.Around, query.Count, done)
		case len(query.Names) > 0:
			board.Players(query.Names, done)
		default:
			board.Top(query.Count, query.Skip, done)
		}
	})
	s.OnOpen(func() {
		if s.HasHook("_on_period_end") {
			watchPeriods(s)
		}
	})
}

// watchPeriods takes only this level's boards, so that the hook of one level cannot swallow the prizes of another's.
func watchPeriods(s *Session) {
	watched := 0
	for _, node := range s.Room.Level().Nodes {
		name, _ := node.Values["board_name"].(string)
		if !node.Is("TickhallBoard") || !gameserver.IsName(name) || node.Values["resets"] == string(gameserver.ResetsNever) {
			continue
		}
		watched++
		s.Room.OnPeriodEnd(name, min(max(int(node.Values.Float("prize_ranks")), 1), service.MaxPrizeRanks), func(ended gameserver.Standings) error {
			if !Ask[bool](s, "period_end", name, forScript(ended, s.Room.Now())) {
				return errors.New("_on_period_end hit an error, so what it did was undone")
			}
			return nil
		})
	}
	if watched == 0 {
		s.Room.Log().Warn("_on_period_end is never called, as this level has no TickhallBoard that resets; move the board's node here")
	}
}

// forScript has the keys of the gateway's reply.
func forScript(read gameserver.Standings, now time.Time) map[string]any {
	var startsAt, endsAt int64
	if !read.EndsAt.IsZero() {
		startsAt, endsAt = read.StartsAt.Unix(), read.EndsAt.Unix()
	}
	return map[string]any{
		"keep": string(read.Keep), "resets": string(read.Resets), "number": read.Period, "size": read.Size,
		"starts_at": startsAt, "ends_at": endsAt, "ends_in": max(endsAt-now.Unix(), 0), "rows": append([]gameserver.BoardRow{}, read.Rows...),
	}
}
