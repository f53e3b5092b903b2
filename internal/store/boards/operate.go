package boards

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Listed is a board and its present period.
type Listed struct {
	Name   string `json:"name"`
	Keep   string `json:"keep"`
	Resets string `json:"resets"`
	service.Period
}

// List returns up to limit boards, by name, that come after a name.
func List(ctx context.Context, q database.Querier, after string, limit int, now time.Time) ([]Listed, error) {
	return database.All(ctx, q, func(row database.Row) (Listed, error) {
		b, err := scanBoard(row)
		return Listed{Name: b.Name, Keep: b.Keep, Resets: b.Resets, Period: b.PeriodAt(now, 0)}, err
	}, selectBoards+`WHERE name > $1 ORDER BY name LIMIT $2`, after, limit)
}

// Inspect is Read for an operator, to whom an unknown board is a mistyped name.
func Inspect(ctx context.Context, db *database.DB, query service.BoardQuery, now time.Time) (service.Standings, error) {
	standings, err := Read(ctx, db, query, now)
	if err != nil {
		return standings, err
	}
	_, found, err := findBoard(ctx, db, query.Board)
	if err == nil && !found {
		err = fault.BadRequest.New(`there is no board %q; give a name from "tickhall boards list"`, query.Board)
	}
	return standings, err
}

// Remove deletes a character's score in the period of a query, and returns it.
func Remove(ctx context.Context, tx *database.Tx, query service.BoardQuery, who character.Character, now time.Time) (removed Exported, err error) {
	if err = query.Check(); err == nil {
		err = lock(ctx, tx)
	}
	if err != nil {
		return removed, err
	}
	b, _, err := findBoard(ctx, tx, query.Board)
	if err != nil {
		return removed, err
	}
	period, err := findPeriod(ctx, tx, b, b.PeriodAt(now, query.PeriodsAgo))
	if err != nil {
		return removed, err
	}
	found, err := database.All(ctx, tx, scanExported, selectExported+` AND period_id = $2`, who.ID, period.id)
	if err != nil {
		return removed, err
	}
	if len(found) == 0 {
		return removed, fault.BadRequest.New("%q has no score on the board %q in that period; check the names and the period", who.Name, b.Name)
	}
	moved := moves{}
	err = database.Each(ctx, tx, moved.scan, `DELETE FROM scores WHERE character_id = $1 AND period_id = $2`+returningGone, who.ID, period.id)
	if err != nil {
		return removed, err
	}
	return found[0], moved.count(ctx, tx)
}

// Exported is one score, as its owner and operators see it.
type Exported struct {
	Board       string    `json:"board"`
	Period      int64     `json:"period"`
	Score       int64     `json:"score,string"`
	SubmittedAt time.Time `json:"submitted_at"`
}

const selectExported = `SELECT board, number, score, submitted_at FROM scores JOIN board_periods ON id = period_id WHERE character_id = $1`

func scanExported(row database.Row) (e Exported, err error) {
	var at int64
	err = row.Scan(&e.Board, &e.Period, &e.Score, &at)
	e.SubmittedAt = time.UnixMicro(at).UTC()
	return e, err
}

// Export returns all of a character's scores for JSON, or nil if it has none.
func Export(ctx context.Context, q database.Querier, id int64) (export any, err error) {
	scores, err := database.All(ctx, q, scanExported, selectExported+` ORDER BY board, starts_at`, id)
	if len(scores) > 0 {
		export = scores
	}
	return export, err
}
