package audit

import (
	"context"
	"fmt"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/records"
	"github.com/tickhall/tickhall/internal/store/savetext"
)

// RecordChange is what was done to a record, in the words of the audit log.
type RecordChange struct {
	Key    string `json:"key"`
	Detail string `json:"detail"`
}

// MendRecord changes a record, or a keyed room's save, that no server holds.
func (a Actor) MendRecord(ctx context.Context, key string, mending savetext.Mending) (RecordChange, error) {
	change := RecordChange{Key: key}
	err := a.DB.Tx(ctx, func(tx *database.Tx) error {
		err := records.Mend(ctx, tx, key, time.Now(), func(before service.Record) (value []byte, err error) {
			value, change.Detail, err = mending.ApplyToRecord(before)
			return value, err
		})
		if err != nil {
			return err
		}
		return a.record(ctx, tx, "mend record", fmt.Sprintf("%q: %s", key, change.Detail), account.Details{})
	})
	return change, err
}
