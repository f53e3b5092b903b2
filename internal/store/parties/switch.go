package parties

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// Switch has a party read its members again, since one of them has chosen a character of another name.
func Switch(ctx context.Context, tx *database.Tx, account int64) error {
	party, err := Of(ctx, tx, account)
	if err == nil {
		pushes.Send(tx, pushes.Push{To: party.Members, Kind: service.PushParty})
	}
	return err
}
