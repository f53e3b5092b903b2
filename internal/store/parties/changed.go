package parties

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/groups"
	"github.com/tickhall/tickhall/internal/store/pushes"
	"github.com/tickhall/tickhall/internal/store/searches"
)

// changed follows every change of a party's members or leader, while tx holds its row.
// Affected are all who were members before it, or are after it.
func changed(ctx context.Context, tx *database.Tx, party int64, affected []int64) error {
	pushes.Send(tx, pushes.Push{To: affected, Kind: service.PushParty})
	groups.Changed(tx, affected...)
	if err := searches.EndFor(ctx, tx, fault.SearchEnded.New("the party has changed; search again"), time.Now(), affected...); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `UPDATE parties SET version = version + 1 WHERE id = $1`, party)
	return err
}
