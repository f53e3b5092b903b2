// Package boards keeps leaderboards: their declarations, periods and scores.
//
//	err := boards.Submit(ctx, tx, scores)
//	top, err := boards.Read(ctx, db, service.BoardQuery{Board: "kills", Count: 10}, now)
//
// Writers take turns, and each writes a batch. docs/internals/leaderboards.md explains ranks and the end of a period.
package boards

import (
	"context"
	"database/sql"
	"errors"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

const selectBoards = `SELECT name, keep, resets, origin, every FROM boards `

func lock(ctx context.Context, tx *database.Tx) error { return tx.LockName(ctx, "boards") }

// Fold applies what rooms have published, in order.
func Fold(ctx context.Context, tx *database.Tx, changes []service.BoardChange) error {
	err := lock(ctx, tx)
	var scores []service.Score
	declared := map[string]service.Board{}
	for i := 0; i < len(changes) && err == nil; i++ {
		switch change := changes[i]; {
		case change.Score != nil:
			scores = append(scores, *change.Score)
		case change.Declare != nil:
			// Every room that opens repeats the declarations.
			if declared[change.Declare.Name] != *change.Declare {
				declared[change.Declare.Name] = *change.Declare
				if err = Submit(ctx, tx, scores); err == nil {
					scores, err = nil, declare(ctx, tx, *change.Declare)
				}
			}
		default:
			_, err = tx.Exec(ctx, `UPDATE board_periods SET handled = TRUE WHERE id = $1 AND turn > 0`, change.Handled)
		}
	}
	if err != nil {
		return err
	}
	return Submit(ctx, tx, scores)
}

func declare(ctx context.Context, tx *database.Tx, b service.Board) error {
	_, err := tx.Exec(ctx, `INSERT INTO boards (name, keep, resets, origin, every) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (name) DO UPDATE SET keep = $2, resets = $3, origin = $4, every = $5`, b.Name, b.Keep, b.Resets, b.Origin, b.Every)
	return err
}

func scanBoard(row database.Row) (b service.Board, err error) {
	err = row.Scan(&b.Name, &b.Keep, &b.Resets, &b.Origin, &b.Every)
	return b, err
}

func findBoard(ctx context.Context, q database.Querier, name string) (b service.Board, found bool, err error) {
	b, err = scanBoard(q.QueryRow(ctx, selectBoards+`WHERE name = $1`, name))
	if errors.Is(err, sql.ErrNoRows) {
		return service.Undeclared(name), false, nil
	}
	return b, err == nil, err
}

// storedPeriod has no id if nobody has scored in it.
type storedPeriod struct {
	service.Period
	id, arrivals, dueAt, turn int64
}

const (
	microsPerSecond = 1_000_000
	selectPeriods   = `SELECT id, number, starts_at / 1000000, ends_at / 1000000, arrivals, due_at, turn FROM board_periods
		WHERE board = $1 AND lowest_first = $2 `
)

func lowestFirst(b service.Board) bool { return b.Keep == service.KeepLowest }

func scanPeriod(row database.Row) (p storedPeriod, err error) {
	err = row.Scan(&p.id, &p.Number, &p.StartsAt, &p.EndsAt, &p.arrivals, &p.dueAt, &p.turn)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return p, err
}

func findPeriod(ctx context.Context, q database.Querier, b service.Board, period service.Period) (storedPeriod, error) {
	if b.Every == 0 && period.Number != 1 {
		return storedPeriod{Period: period}, nil
	}
	found, err := scanPeriod(q.QueryRow(ctx, selectPeriods+`AND starts_at = $3 AND ends_at = $4`,
		b.Name, lowestFirst(b), period.StartsAt*microsPerSecond, period.EndsAt*microsPerSecond))
	found.Period = period
	return found, err
}
