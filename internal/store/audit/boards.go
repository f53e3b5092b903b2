package audit

import (
	"context"
	"fmt"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/boards"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

// RemoveScore takes a character off one period of a board, and returns the score that it had.
func (a Actor) RemoveScore(ctx context.Context, board string, periodsAgo int64, who string) (removed boards.Exported, err error) {
	err = a.DB.Tx(ctx, func(tx *database.Tx) error {
		holder, err := character.Resolve(ctx, tx, who)
		if err != nil {
			return err
		}
		if removed, err = boards.Remove(ctx, tx, service.BoardQuery{Board: board, PeriodsAgo: periodsAgo}, holder, time.Now()); err != nil {
			return err
		}
		target, err := a.Accounts.ShowIn(ctx, tx, fmt.Sprintf("id:%d", holder.Account))
		if err != nil {
			return err
		}
		return a.record(ctx, tx, "remove score", fmt.Sprintf("%d of %q, on %q in period %d", removed.Score, holder.Name, board, removed.Period), target)
	})
	return removed, err
}
