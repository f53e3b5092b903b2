package records

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Count returns a counter, which is zero if nothing was added to it.
func Count(ctx context.Context, q database.Querier, key string) (int64, error) {
	if err := service.CheckKeyText(key); err != nil {
		return 0, err
	}
	return database.Column[int64](q.QueryRow(ctx, `SELECT coalesce((SELECT value FROM counters WHERE key = $1), 0)`, key))
}

// FoldAdditions is the outbox's folder of service.Additions, and so the only writer of counters.
func FoldAdditions(ctx context.Context, tx *database.Tx, additions []service.Addition) (err error) {
	values := map[string]int64{}
	for _, addition := range additions {
		value, known := values[addition.Key]
		if !known {
			if value, err = Count(ctx, tx, addition.Key); err != nil {
				return err
			}
		}
		values[addition.Key] = addition.To(value)
	}
	for key, value := range values {
		if value == 0 {
			_, err = tx.Exec(ctx, `DELETE FROM counters WHERE key = $1`, key)
		} else {
			_, err = tx.Exec(ctx, `INSERT INTO counters (key, value) VALUES ($1, $2) ON CONFLICT (key) DO UPDATE SET value = $2`, key, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
