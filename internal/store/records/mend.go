package records

import (
	"context"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Mend changes a game's record or a keyed room's save, unless a server holds it. An empty value deletes it.
func Mend(ctx context.Context, tx *database.Tx, key string, now time.Time, change func(service.Record) ([]byte, error)) error {
	if err := service.CheckKeyText(key); err != nil {
		return err
	}
	isRoom := strings.HasPrefix(key, service.RoomSaves)
	if !isRoom && strings.HasPrefix(key, service.ReservedRecords) {
		return service.CheckRecordKey(key)
	}
	// No lease is granted until tx ends.
	if err := lockKey(ctx, tx, key); err != nil {
		return err
	}
	held, err := database.Column[bool](tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM record_leases WHERE key = $1 AND epoch <> 0)`, key))
	switch {
	case err != nil:
		return err
	case held && isRoom:
		return fault.RecordBusy.New("the room of %q is open; try again once it has been empty for long enough to close", key)
	case held:
		return fault.RecordBusy.New("a room is changing the record %q; try again", key)
	}
	record, err := Read(ctx, tx, key)
	if err != nil {
		return err
	}
	if len(record.Value) == 0 {
		return notFound(key)
	}
	if record.Value, err = change(record); err != nil {
		return err
	}
	// A room's limit is its server's --max-save, which is not known here.
	if !isRoom && len(record.Value) > service.MaxRecord {
		return fault.RecordTooLarge.New("the record would have %d bytes, and the limit is %d", len(record.Value), service.MaxRecord)
	}
	record.Version++
	return put(ctx, tx, key, record, now)
}
