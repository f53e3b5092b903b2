package searches

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	// Patience is how long a search keeps its place while a member is offline.
	Patience = 15 * time.Second
	// keptFor outlasts the longest time for which a match holds a seat.
	keptFor = 2 * time.Minute
)

// Sweep sets aside the searches of those who are offline, ends those that cannot go on, and forgets old ones.
// It reports whether there are any searches left to sweep.
func Sweep(ctx context.Context, db *database.DB, now time.Time) (remain bool, err error) {
	if remain, err = database.Column[bool](db.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM searches)`)); err != nil || !remain {
		return false, err
	}
	return true, db.Tx(ctx, func(tx *database.Tx) error {
		const away = `SELECT m.search_id FROM search_members m WHERE NOT EXISTS (SELECT 1 FROM presence_online WHERE account_id = m.account_id)`
		_, err := tx.Exec(ctx, `UPDATE searches SET away_since = CASE WHEN away_since = 0 THEN CAST($1 AS BIGINT) ELSE 0 END
			WHERE ended_at = 0 AND (away_since <> 0) <> (id IN (`+away+`))`, now.UnixMicro())
		if err == nil {
			err = endWhere(ctx, tx, fault.SearchEnded.New("a player of the search went offline; search again"), now,
				`away_since BETWEEN 1 AND $1`, now.Add(-Patience).UnixMicro())
		}
		if err == nil {
			err = endWhere(ctx, tx, fault.SearchEnded.New("the server no longer makes matches of that level"), now,
				`level NOT IN (SELECT level FROM server_levels WHERE match_rules <> '')`)
		}
		if err == nil {
			_, err = tx.Exec(ctx, `DELETE FROM searches WHERE ended_at BETWEEN 1 AND $1`, now.Add(-keptFor).UnixMicro())
		}
		return err
	})
}

func endWhere(ctx context.Context, tx *database.Tx, why *fault.Error, now time.Time, condition string, args ...any) error {
	ids, err := database.All(ctx, tx, database.Column[string], `SELECT id FROM searches WHERE ended_at = 0 AND `+condition+` ORDER BY id LIMIT 500`, args...)
	for i := 0; err == nil && i < len(ids); i++ {
		err = End(ctx, tx, ids[i], why, now)
	}
	return err
}
