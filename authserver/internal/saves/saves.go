// Package saves stores players' progress, and the leases that give each save
// one writer at a time. Clocks decide only when a lease may be taken over;
// whether a write lands depends on epochs and sequence numbers alone.
//
//	err := saves.Write(ctx, db, batch, now)
package saves

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/database"
	"github.com/tickhall/tickhall/internal/fault"
	"github.com/tickhall/tickhall/internal/service"
)

// ledgerLife is how long a room that writes nothing is remembered. A repeat
// that comes later than this is refused, which is safe.
const ledgerLife = 24 * time.Hour

// Stored is a save and the time of its writing.
type Stored struct {
	service.Save
	SavedAt time.Time `json:"saved_at"`
}

// Read returns an account's save. Found is false if it was never saved.
func Read(ctx context.Context, q database.Querier, account int64) (stored Stored, found bool, err error) {
	var savedAt int64
	err = q.QueryRow(ctx, `SELECT data, level, saved_at FROM saves WHERE account_id = $1 AND saved_at <> 0`, account).
		Scan(&stored.Data, &stored.Level, &savedAt)
	if errors.Is(err, sql.ErrNoRows) {
		return Stored{}, false, nil
	}
	stored.SavedAt = time.UnixMicro(savedAt).UTC()
	return stored, err == nil, err
}

// Level returns the level of an account's save, or "" if it has none.
func Level(ctx context.Context, q database.Querier, account int64) (string, error) {
	return database.Column[string](q.QueryRow(ctx, `SELECT coalesce((SELECT level FROM saves WHERE account_id = $1), '')`, account))
}

// Write stores a batch whole, or fails with fault.LeaseLost and stores none of
// it. Entries that an earlier write of the same ledger stored are passed over,
// so a batch may come late, twice, or after a newer one.
func Write(ctx context.Context, db *database.DB, batch service.Batch, now time.Time) error {
	// Every writer takes its locks in the same order.
	entries := slices.SortedFunc(slices.Values(batch.Entries), func(a, b service.Entry) int {
		return cmp.Compare(a.Account, b.Account)
	})
	return db.Tx(ctx, func(tx *database.Tx) error {
		landed, err := database.Column[int64](tx.QueryRow(ctx, `
			INSERT INTO ledgers (id, sequence, written_at) VALUES ($1, 0, $2)
			ON CONFLICT (id) DO UPDATE SET written_at = $2 RETURNING sequence`, batch.Ledger, now.UnixMicro()))
		if err != nil {
			return err
		}
		reached := landed
		for _, entry := range entries {
			if entry.Sequence <= landed {
				continue
			}
			if err := writeEntry(ctx, tx, entry, now); err != nil {
				return err
			}
			reached = max(reached, entry.Sequence)
		}
		_, err = tx.Exec(ctx, `UPDATE ledgers SET sequence = $2 WHERE id = $1`, batch.Ledger, reached)
		return err
	})
}

func writeEntry(ctx context.Context, tx *database.Tx, entry service.Entry, now time.Time) error {
	set := `sequence = $3`
	if entry.Release {
		set += `, ` + setFree
	}
	held, err := tx.Exec(ctx, `UPDATE leases SET `+set+`
		WHERE account_id = $1 AND epoch = $2 AND holder IS NOT NULL AND sequence < $3`, entry.Account, entry.Epoch, entry.Sequence)
	if err != nil {
		return err
	}
	if held == 0 {
		return fault.LeaseLost.New("another server took over a save of this room; join again to go on from the last save")
	}
	if entry.Save == nil {
		return nil
	}
	// A deleted account has no row here, and the rest of its room is stored all the same.
	// Postgres refuses a NUL in text, which would hold up the room's saves for good.
	_, err = tx.Exec(ctx, `UPDATE saves SET data = $2, level = $3, saved_at = $4 WHERE account_id = $1`,
		entry.Account, entry.Save.Data, strings.ReplaceAll(entry.Save.Level, "\x00", ""), now.UnixMicro())
	return err
}

// Sweep forgets the ledgers of rooms that ended long ago.
func Sweep(ctx context.Context, q database.Querier, now time.Time) error {
	_, err := q.Exec(ctx, `DELETE FROM ledgers WHERE written_at < $1`, now.Add(-ledgerLife).UnixMicro())
	return err
}
