package parties

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/groups"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// changed follows every change of a party's members or leader, while tx holds its row.
// Affected are all who were members before it, or are after it.
func changed(ctx context.Context, tx *database.Tx, party int64, affected []int64) error {
	pushes.Send(tx, pushes.Push{To: affected, Kind: service.PushParty})
	groups.Changed(tx, affected...)
	_, err := tx.Exec(ctx, `UPDATE parties SET version = version + 1 WHERE id = $1`, party)
	return err
}
