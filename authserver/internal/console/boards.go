package console

import (
	"context"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/boards"
)

type boardList struct {
	Boards []boards.Listed `json:"boards,omitempty"`
	More   bool            `json:"more"`
}

type scoreRemoval struct {
	Board      string `json:"board"`
	PeriodsAgo int64  `json:"periods_ago"`
	Character  string `json:"character"`
}

func (c *console) addBoards() {
	forStaff(c, "boards", func(ctx context.Context, _ caller, after search) (boardList, error) {
		found, err := boards.List(ctx, c.DB, strings.ReplaceAll(after.Text, "\x00", ""), maxFound+1, time.Now())
		return boardList{Boards: found[:min(len(found), maxFound)], More: len(found) > maxFound}, err
	})
	forStaff(c, "board", func(ctx context.Context, _ caller, query service.BoardQuery) (service.Standings, error) {
		return boards.Inspect(ctx, c.DB, query, time.Now())
	})
	forStaff(c, "remove_score", func(ctx context.Context, from caller, o scoreRemoval) (boards.Exported, error) {
		return c.actor(from).RemoveScore(ctx, o.Board, o.PeriodsAgo, o.Character)
	})
}
