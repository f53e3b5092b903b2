package boards

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// holder is a character in a period.
type holder struct{ period, character int64 }

// entry is a holder's row. Its places are nil before the first score.
type entry struct {
	service.Kept
	stored, place   place
	banned, changed bool
}

// submission is one call of Submit.
type submission struct {
	tx      *database.Tx
	boards  map[string]service.Board
	periods map[periodName]*storedPeriod
}

type periodName struct {
	board  string
	number int64
}

// Submit takes scores in order. It passes over those of deleted characters.
func Submit(ctx context.Context, tx *database.Tx, scores []service.Score) error {
	if len(scores) == 0 {
		return nil
	}
	if err := lock(ctx, tx); err != nil {
		return err
	}
	s := submission{tx: tx, boards: map[string]service.Board{}, periods: map[periodName]*storedPeriod{}}
	periods, holders := make([]*storedPeriod, len(scores)), make(table, len(scores))
	for i, score := range scores {
		period, err := s.periodFor(ctx, score)
		if err != nil {
			return err
		}
		periods[i], holders[i] = period, []any{period.id, score.Character}
	}
	entries, err := loadEntries(ctx, tx, holders)
	if err != nil {
		return err
	}
	for i, score := range scores {
		if e := entries[holder{periods[i].id, score.Character}]; e != nil {
			periods[i].arrivals++
			e.take(s.boards[score.Board], score, periods[i].arrivals)
		}
	}
	for _, period := range s.periods {
		if _, err := tx.Exec(ctx, `UPDATE board_periods SET arrivals = $2 WHERE id = $1`, period.id, period.arrivals); err != nil {
			return err
		}
	}
	return storeEntries(ctx, tx, entries)
}

func (e *entry) take(b service.Board, score service.Score, arrival int64) {
	kept := service.Kept{Score: score.Score, ReachedAt: score.At, SubmittedAt: score.At}
	if e.place != nil {
		kept = b.Merge(e.Kept, score)
	}
	if e.place == nil || kept.Score != e.Score || kept.ReachedAt != e.ReachedAt {
		e.place, e.changed = placeOf(b, kept, arrival), true
	}
	e.Kept, e.changed = kept, e.changed || kept != e.Kept
}

// periodFor returns the period in which a score was made or, if that has closed, the next that is open.
func (s submission) periodFor(ctx context.Context, score service.Score) (_ *storedPeriod, err error) {
	b, known := s.boards[score.Board]
	if !known {
		if b, known, err = findBoard(ctx, s.tx, score.Board); err == nil && !known {
			err = declare(ctx, s.tx, b)
		}
		if err != nil {
			return nil, err
		}
		s.boards[b.Name] = b
	}
	for ago := int64(0); ; ago-- {
		period := b.PeriodAt(time.UnixMicro(score.At), ago)
		name := periodName{b.Name, period.Number}
		if s.periods[name] == nil {
			if s.periods[name], err = ensurePeriod(ctx, s.tx, b, period); err != nil {
				return nil, err
			}
		}
		if s.periods[name].turn == 0 {
			return s.periods[name], nil
		}
	}
}

func ensurePeriod(ctx context.Context, tx *database.Tx, b service.Board, period service.Period) (*storedPeriod, error) {
	stored, err := findPeriod(ctx, tx, b, period)
	if err != nil || stored.id != 0 {
		return &stored, err
	}
	err = tx.QueryRow(ctx, `INSERT INTO board_periods (board, lowest_first, number, starts_at, ends_at) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
		b.Name, lowestFirst(b), period.Number, period.StartsAt*microsPerSecond, period.EndsAt*microsPerSecond).Scan(&stored.id)
	for height := 1; height <= top && err == nil; height++ {
		err = index{tx, stored.id}.put(ctx, height, span{place: firstPlace})
	}
	return &stored, err
}

// loadEntries also keeps the characters from being deleted before their scores are stored.
func loadEntries(ctx context.Context, tx *database.Tx, holders table) (map[holder]*entry, error) {
	entries := make(map[holder]*entry, len(holders))
	return entries, database.Each(ctx, tx, func(row database.Row) error {
		var h holder
		var e entry
		err := row.Scan(&h.period, &h.character, &e.banned, (*[]byte)(&e.stored), &e.Score, &e.SubmittedAt)
		if e.place = e.stored; e.place != nil {
			e.ReachedAt = e.place.reachedAt()
		}
		entries[h] = &e
		return err
	}, `SELECT given.period_id, c.id, a.off_boards, s.place, coalesce(s.score, 0), coalesce(s.submitted_at, 0)
		FROM `+given(tx, "period_id", "character_id")+`
		JOIN characters c ON c.id = given.character_id JOIN accounts a ON a.id = c.account_id
		LEFT JOIN scores s ON s.character_id = given.character_id AND s.period_id = given.period_id`+tx.ForKeyShare("c"), holders.json())
}

func storeEntries(ctx context.Context, tx *database.Tx, entries map[holder]*entry) error {
	var rows table
	moved := moves{}
	for h, e := range entries {
		if !e.changed {
			continue
		}
		banned := 1
		if !e.banned {
			banned = 0
			moved.add(h.period, e.place, 1)
			if e.stored != nil {
				moved.add(h.period, e.stored, -1)
			}
		}
		rows = append(rows, []any{h.period, h.character, banned, e.place, e.Score, e.SubmittedAt})
	}
	if len(rows) == 0 {
		return nil
	}
	_, err := tx.Exec(ctx, `INSERT INTO scores (period_id, character_id, banned, place, score, submitted_at)
		SELECT period_id, character_id, banned = 1, place, score, submitted_at
		FROM `+given(tx, "period_id", "character_id", "banned", "place", "score", "submitted_at")+` WHERE TRUE
		ON CONFLICT (character_id, period_id) DO UPDATE SET place = excluded.place, score = excluded.score, submitted_at = excluded.submitted_at`,
		rows.json())
	if err != nil {
		return err
	}
	return moved.count(ctx, tx)
}
