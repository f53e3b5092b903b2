package guilds

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

type exported struct {
	ID          int64                `json:"id,omitempty"`
	Name        string               `json:"name,omitempty"`
	Role        string               `json:"role,omitempty"`
	Invitations []service.GuildOffer `json:"invitations,omitempty"`
	Requests    []service.GuildOffer `json:"requests,omitempty"`
	// Invited names those whom the character has invited.
	Invited []string `json:"invited,omitempty"`
}

// Export returns a character's place in a guild, their invitations and their requests, or nil.
func Export(ctx context.Context, q database.Querier, characterID int64) (any, error) {
	me, err := character.Get(ctx, q, characterID)
	if err != nil {
		return nil, err
	}
	state, err := stateOf(ctx, q, me, time.Now())
	if err != nil || (state.ID == 0 && len(state.Invitations)+len(state.Requests) == 0) {
		return nil, err
	}
	invited, err := database.All(ctx, q, database.Column[string], `SELECT c.name FROM guild_offers o JOIN characters c ON c.id = o.character_id
		WHERE o.sender_id = $1 AND o.character_id <> $1 ORDER BY c.id`, characterID)
	return exported{state.ID, state.Name, state.Role, state.Invitations, state.Requests, invited}, err
}

// Remove takes a character who is being deleted out of their guild. If they were its only
// owner, the longest-standing officer, or else member, becomes one.
func Remove(ctx context.Context, tx *database.Tx, characterID int64) error {
	if err := dropOffers(ctx, tx, `character_id = $1`, characterID); err != nil {
		return err
	}
	g, err := lockOf(ctx, tx, characterID)
	if err != nil || g == nil {
		return err
	}
	return g.remove(ctx, g.member(characterID))
}

// Switch has the games of an account that has chosen another character load that one's guild.
func Switch(_ context.Context, tx *database.Tx, account int64) error {
	tell(tx, 0, account)
	return nil
}
