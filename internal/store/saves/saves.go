// Package saves stores players' progress, and the leases that give each save
// one writer at a time. Clocks decide only when a lease may be taken over;
// whether a write lands depends on epochs and sequence numbers alone.
//
//	err := saves.Write(ctx, db, batch, now)
package saves

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/deliveries"
	"github.com/tickhall/tickhall/internal/store/outbox"
	"github.com/tickhall/tickhall/internal/store/records"
)

// ledgerLife is how long a room that writes nothing is remembered. A repeat
// that comes later than this is refused, which is safe. A room with players writes far more often.
const ledgerLife = 24 * time.Hour

// Stored is a save and the time of its writing.
type Stored struct {
	service.Save
	SavedAt time.Time `json:"saved_at"`
}

// Read returns the save that an account's lease covers. Found is false if it was never saved.
func Read(ctx context.Context, q database.Querier, account int64) (stored Stored, found bool, err error) {
	return scanStored(q.QueryRow(ctx, `SELECT data, level, saved_at FROM saves WHERE account_id = $1 AND saved_at <> 0`, account))
}

func scanStored(row database.Row) (stored Stored, found bool, err error) {
	var savedAt int64
	err = row.Scan(&stored.Data, &stored.Level, &savedAt)
	if errors.Is(err, sql.ErrNoRows) {
		return Stored{}, false, nil
	}
	stored.SavedAt = time.UnixMicro(savedAt).UTC()
	return stored, err == nil, err
}

// Write stores a batch whole, or fails with fault.LeaseLost and stores none of
// it. Entries that an earlier write of the same ledger stored are passed over,
// so a batch may come late, twice, or after a newer one.
func Write(ctx context.Context, db *database.DB, batch service.Batch, now time.Time) error {
	return db.Tx(ctx, func(tx *database.Tx) error {
		// The lock on this row makes the writes of one room take turns.
		landed, err := database.Column[int64](tx.QueryRow(ctx, `
			INSERT INTO ledgers (id, sequence, written_at) VALUES ($1, 0, $2)
			ON CONFLICT (id) DO UPDATE SET written_at = $2 RETURNING sequence`, batch.Ledger, now.UnixMicro()))
		if err != nil {
			return err
		}
		if landed < batch.Stored {
			// Writing on would keep one side of each trade since then, and the other side may have left the room.
			return fault.LeaseLost.New("the database went back to an earlier state, as after a restore; join again to go on from the save that it has")
		}
		news := batch.After(landed)
		if err := advanceLeases(ctx, tx, news.Entries); err != nil {
			return err
		}
		if err := storeSaves(ctx, tx, news.Entries, now); err != nil {
			return err
		}
		if err := deliveries.RemoveTaken(ctx, tx, news.Entries); err != nil {
			return err
		}
		if err := records.Write(ctx, tx, news.Records, now); err != nil {
			return err
		}
		if err := outbox.Append(ctx, tx, news.Outbox); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE ledgers SET sequence = $2 WHERE id = $1`, batch.Ledger, max(landed, news.Reaches()))
		return err
	})
}

// advanceLeases fails unless every entry is newer than its lease's last write,
// in an epoch that is still held. Then it makes the releases.
func advanceLeases(ctx context.Context, tx *database.Tx, entries []service.Entry) error {
	held, err := execEach(ctx, tx, entries, `UPDATE leases SET sequence = e.sequence FROM %s
		WHERE account_id = e.account AND leases.epoch = e.epoch AND holder IS NOT NULL AND leases.sequence < e.sequence`,
		accountColumn,
		columnOf("epoch", "bigint", func(e service.Entry) int64 { return e.Epoch }),
		columnOf("sequence", "bigint", func(e service.Entry) int64 { return e.Sequence }))
	if err != nil {
		return err
	}
	if held != len(entries) {
		return fault.LeaseLost.New("another server took over a save of this room; join again to go on from the last save")
	}
	leaving := slices.DeleteFunc(slices.Clone(entries), func(e service.Entry) bool { return !e.Release })
	_, err = execEach(ctx, tx, leaving, `UPDATE leases SET `+setFree+` FROM %s WHERE account_id = e.account`, accountColumn)
	return err
}

// storeSaves passes over a deleted account, which has no row, so that the rest of its room is stored.
func storeSaves(ctx context.Context, tx *database.Tx, entries []service.Entry, now time.Time) error {
	changed := slices.DeleteFunc(slices.Clone(entries), func(e service.Entry) bool { return e.Save == nil })
	_, err := execEach(ctx, tx, changed, `UPDATE saves SET data = e.data, level = e.level, saved_at = e.saved_at FROM %s WHERE account_id = e.account`,
		accountColumn,
		columnOf("data", "bytea", func(e service.Entry) []byte { return e.Save.Data }),
		// Postgres refuses a NUL in text, which would hold up the room's saves for good.
		columnOf("level", "text", func(e service.Entry) string { return strings.ReplaceAll(e.Save.Level, "\x00", "") }),
		columnOf("saved_at", "bigint", func(service.Entry) int64 { return now.UnixMicro() }))
	return err
}

// Sweep forgets the ledgers of rooms that ended long ago.
func Sweep(ctx context.Context, q database.Querier, now time.Time) error {
	_, err := q.Exec(ctx, `DELETE FROM ledgers WHERE written_at < $1`, now.Add(-ledgerLife).UnixMicro())
	return err
}

// Export returns a character's save for JSON, or nil if it has none.
func Export(ctx context.Context, q database.Querier, id int64) (export any, err error) {
	stored, found, err := ReadOf(ctx, q, id)
	if found {
		export = stored
	}
	return export, err
}
