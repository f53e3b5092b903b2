package outbox

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	entriesAtOnce = 1000
	// retryAfter is how long an entry that cannot be folded is set aside.
	retryAfter = time.Minute
)

type topic struct {
	name string
	fold func(context.Context, *database.Tx, []row) error
	// turn keeps this process's folders from each holding a connection while they wait.
	turn chan struct{}
}

type row struct {
	id   int64
	data []byte
}

// Lock keeps every folder of a topic out until tx ends.
func Lock(ctx context.Context, tx *database.Tx, topic string) error {
	return tx.LockName(ctx, "outbox "+topic)
}

// foldSome folds one transaction's worth, and reports whether more may wait.
func (o *Outbox) foldSome(ctx context.Context, t *topic) (more bool, err error) {
	select {
	case t.turn <- struct{}{}:
		defer func() { <-t.turn }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	if first, err := t.oldest(ctx, o.db, 1); err != nil || len(first) == 0 {
		return false, err
	}
	rows, err := t.foldOldest(ctx, o.db, entriesAtOnce)
	if err == nil || isOutage(err) || ctx.Err() != nil || len(rows) == 0 {
		return err == nil && len(rows) == entriesAtOnce, err
	}
	// One bad entry must not hold up all that come after it.
	for range rows {
		one, err := t.foldOldest(ctx, o.db, 1)
		if err != nil && !isOutage(err) && ctx.Err() == nil && len(one) == 1 {
			o.log.Error("an entry of the outbox cannot be folded; it is kept, and tried again each minute", "topic", t.name, "id", one[0].id, "error", err)
			_, err = o.db.Exec(ctx, `UPDATE outbox SET retry_at = $2 WHERE id = $1`, one[0].id, time.Now().Add(retryAfter).UnixMicro())
		}
		if err != nil {
			return false, err
		}
	}
	return true, nil
}

func (t *topic) foldOldest(ctx context.Context, db *database.DB, limit int) (rows []row, err error) {
	err = db.Tx(ctx, func(tx *database.Tx) error {
		if err := Lock(ctx, tx, t.name); err != nil {
			return err
		}
		if rows, err = t.oldest(ctx, tx, limit); err != nil || len(rows) == 0 {
			return err
		}
		if err := t.fold(ctx, tx, rows); err != nil {
			return err
		}
		// A range would not do: an entry with a lower id may have been committed meanwhile.
		ids := make([]string, len(rows))
		for i, row := range rows {
			ids[i] = strconv.FormatInt(row.id, 10)
		}
		if tx.ForUpdate() != "" {
			_, err = tx.Exec(ctx, `DELETE FROM outbox WHERE id = ANY (CAST(CAST($1 AS TEXT) AS BIGINT[]))`, "{"+strings.Join(ids, ",")+"}")
		} else {
			_, err = tx.Exec(ctx, `DELETE FROM outbox WHERE id IN (`+strings.Join(ids, ",")+`)`)
		}
		return err
	})
	return rows, err
}

func (t *topic) oldest(ctx context.Context, q database.Querier, limit int) ([]row, error) {
	return database.All(ctx, q, func(scanned database.Row) (r row, err error) {
		err = scanned.Scan(&r.id, &r.data)
		return r, err
	}, `SELECT id, data FROM outbox WHERE topic = $1 AND retry_at <= $2 ORDER BY id LIMIT $3`, t.name, time.Now().UnixMicro(), limit)
}

func isOutage(err error) bool { return database.IsUnavailable(err) || database.StorageCause(err) != "" }
