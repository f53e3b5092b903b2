package boards

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Read answers a query. A board or a period that has no scores, and a player who has none, give no rows.
func Read(ctx context.Context, db *database.DB, query service.BoardQuery, now time.Time) (service.Standings, error) {
	if err := query.Check(); err != nil {
		return service.Standings{}, err
	}
	b, _, err := findBoard(ctx, db, query.Board)
	if err != nil {
		return service.Standings{}, err
	}
	period, err := findPeriod(ctx, db, b, b.PeriodAt(now, query.PeriodsAgo))
	if err != nil || period.id == 0 {
		return b.Standings(period.Period, now), err
	}
	return readPeriod(ctx, db, b, period, query, now)
}

func readPeriod(
	ctx context.Context, db *database.DB, b service.Board, period storedPeriod, query service.BoardQuery, now time.Time,
) (service.Standings, error) {
	standings := b.Standings(period.Period, now)
	if err := tidy(ctx, db, now); err != nil {
		return standings, err
	}
	err := db.Snapshot(ctx, func(tx *database.Tx) (err error) {
		x := index{tx, period.id}
		if standings.Size, err = x.size(ctx); err != nil {
			return err
		}
		var rows []service.BoardRow
		switch {
		case len(query.Names) > 0:
			rows, err = x.named(ctx, query.Names)
		case query.Around != "":
			rows, err = x.around(ctx, query.Around, query.Count)
		case query.Skip < standings.Size && query.Count > 0:
			rows, err = x.page(ctx, query.Skip, query.Count)
		}
		standings.Rows = append(standings.Rows, rows...)
		return err
	})
	return standings, err
}

// page leaves a gap for a character who was deleted since tidy.
func (x index) page(ctx context.Context, skip, count int64) (rows []service.BoardRow, err error) {
	from, rest, err := x.seek(ctx, skip)
	if err != nil {
		return nil, err
	}
	rank := skip
	err = database.Each(ctx, x.tx, func(scanned database.Row) error {
		rank++
		row := service.BoardRow{Rank: rank}
		err := scanned.Scan(&row.Score, &row.Character, &row.Name)
		if row.Character != 0 {
			rows = append(rows, row)
		}
		return err
	}, `SELECT score, coalesce(character_id, 0), coalesce((SELECT name FROM characters WHERE id = character_id), '') FROM (
			SELECT place, score, character_id FROM scores WHERE period_id = $1 AND banned = FALSE AND place >= $2 ORDER BY place LIMIT $3 OFFSET $4
		) AS page ORDER BY place`, x.period, []byte(from), count, rest)
	return rows, err
}

func (x index) around(ctx context.Context, name string, eachSide int64) ([]service.BoardRow, error) {
	middle, err := x.rowOf(ctx, name)
	if err != nil || middle.Rank == 0 {
		return nil, err
	}
	skip := max(middle.Rank-1-eachSide, 0)
	return x.page(ctx, skip, middle.Rank+eachSide-skip)
}

func (x index) named(ctx context.Context, names []string) (rows []service.BoardRow, err error) {
	for _, name := range names {
		row, err := x.rowOf(ctx, name)
		if err != nil {
			return nil, err
		}
		if row.Rank != 0 {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(a, b service.BoardRow) int { return cmp.Compare(a.Rank, b.Rank) })
	return slices.Compact(rows), nil
}

// rowOf returns no rank for a name that has none.
func (x index) rowOf(ctx context.Context, name string) (row service.BoardRow, err error) {
	var at []byte
	var banned bool
	who, err := character.Find(ctx, x.tx, name)
	if err == nil {
		err = x.tx.QueryRow(ctx, `SELECT place, banned, score FROM scores WHERE character_id = $1 AND period_id = $2`,
			who.ID, x.period).Scan(&at, &banned, &row.Score)
	}
	if banned || fault.CharacterNotFound.Is(err) || errors.Is(err, sql.ErrNoRows) {
		return row, nil
	}
	if err != nil {
		return row, err
	}
	ahead, err := x.ahead(ctx, at)
	row.Rank, row.Name, row.Character = ahead+1, who.Name, who.ID
	return row, err
}
