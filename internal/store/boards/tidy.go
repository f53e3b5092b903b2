package boards

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/store/database"
)

// tidy takes deleted and banned players out of the ranks, and puts back those whose ban has ended.
// Readers call it, so bans and deletions need not know of boards, and nothing polls.
func tidy(ctx context.Context, db *database.DB, now time.Time) error {
	for {
		// Each of these reads one end of a partial index, whatever Postgres' statistics say.
		due, err := database.Column[bool](db.QueryRow(ctx, `SELECT coalesce(
			(SELECT min(period_id) FROM scores WHERE character_id IS NULL) > 0
			OR (SELECT max(banned_until) FROM accounts WHERE banned_until > 0 AND NOT off_boards) > $1
			OR (SELECT min(banned_until) FROM accounts WHERE off_boards) <= $1, FALSE)`, now.UnixMicro()))
		if err != nil || !due {
			return err
		}
		if err := db.Tx(ctx, func(tx *database.Tx) error { return tidySome(ctx, tx, now) }); err != nil {
			return err
		}
	}
}

// tidySome does little enough at a time that other writers get their turns.
func tidySome(ctx context.Context, tx *database.Tx, now time.Time) error {
	if err := lock(ctx, tx); err != nil {
		return err
	}
	accounts, err := database.All(ctx, tx, database.Column[int64], `UPDATE accounts SET off_boards = banned_until > $1 WHERE id IN (
		SELECT id FROM accounts WHERE banned_until > 0 AND NOT off_boards AND banned_until > $1
		UNION ALL SELECT id FROM accounts WHERE off_boards AND banned_until <= $1 LIMIT 50) RETURNING id`, now.UnixMicro())
	if err != nil {
		return err
	}
	moved := moves{}
	for _, id := range accounts {
		err := database.Each(ctx, tx, moved.scan, `UPDATE scores SET banned = NOT banned
			WHERE character_id IN (SELECT id FROM characters WHERE account_id = $1) AND banned <> (SELECT off_boards FROM accounts WHERE id = $1)
			RETURNING period_id, place, CASE WHEN banned THEN -1 ELSE 1 END`, id)
		if err != nil {
			return err
		}
	}
	err = database.Each(ctx, tx, moved.scan, `DELETE FROM scores WHERE (period_id, banned, place) IN (
		SELECT period_id, banned, place FROM scores WHERE character_id IS NULL ORDER BY period_id LIMIT 1000)`+returningGone)
	if err != nil {
		return err
	}
	return moved.count(ctx, tx)
}

// returningGone ends a DELETE of scores, for [moves.scan].
const returningGone = ` RETURNING period_id, place, CASE WHEN banned THEN 0 ELSE -1 END`

func (m moves) scan(row database.Row) error {
	var period int64
	var at []byte
	var change int
	err := row.Scan(&period, &at, &change)
	m.add(period, at, change)
	return err
}
