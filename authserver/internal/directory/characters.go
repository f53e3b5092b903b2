package directory

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/belongings"
	"github.com/tickhall/tickhall/internal/store/database"
)

// joinAs chooses the character that the joining game shows, which another device may have changed.
// A join that the player did not ask for never chooses.
func joinAs(ctx context.Context, tx *database.Tx, request service.JoinRequest, player account.Identity) (account.Identity, error) {
	switch {
	case request.Character == 0, request.Character == player.Character.ID:
		return player, nil
	case request.Rejoin:
		return player, fault.CharacterChanged.New("this account now plays as %s", player.Character.Name)
	}
	return belongings.Play().Choose(ctx, tx, player, request.Character)
}
