// Package belongings lists what accounts and characters own outside package account,
// so that a player's export holds all of it, and a deletion leaves none.
//
//	store := account.NewStore(db, account.Config{Play: belongings.Play()})
package belongings

import (
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/boards"
	"github.com/tickhall/tickhall/internal/store/chat"
	"github.com/tickhall/tickhall/internal/store/deliveries"
	"github.com/tickhall/tickhall/internal/store/friends"
	"github.com/tickhall/tickhall/internal/store/guilds"
	"github.com/tickhall/tickhall/internal/store/moderation"
	"github.com/tickhall/tickhall/internal/store/parties"
	"github.com/tickhall/tickhall/internal/store/pushes"
	"github.com/tickhall/tickhall/internal/store/ratings"
	"github.com/tickhall/tickhall/internal/store/saves"
	"github.com/tickhall/tickhall/internal/store/searches"
)

// Play ties accounts to the rest of the store.
func Play() account.Play {
	return account.Play{
		End: saves.EndPlay, ExportSave: saves.Export, ShelveSave: saves.Shelve,
		OfCharacter: []account.Belonging{
			// A line for each feature that keeps something for a character.
			{Name: "scores", Export: boards.Export},
			{Name: "save", Export: saves.Export},
			{Name: "deliveries", Export: deliveries.Export, Remove: deliveries.Orphan},
			{Name: "guild", Export: guilds.Export, Remove: guilds.Remove},
			{Name: "chat", Export: chat.Export},
			{Name: "ratings", Export: ratings.Export},
		},
		OfAccount: []account.Belonging{
			// A line for each feature that keeps something for an account.
			{Name: "search", Export: searches.Export, Remove: searches.Leave, Switch: searches.Leave},
			{Name: "matches", Export: searches.ExportSeats},
			{Name: "friends", Export: friends.Export, Remove: friends.Forget},
			{Name: "party", Export: parties.Export, Remove: parties.Leave, Switch: parties.Switch},
			{Name: "guild", Switch: guilds.Switch},
			{Name: "mute", Export: moderation.ExportMute},
			{Name: "reports", Export: moderation.ExportReports},
			{Name: "pushes", Remove: pushes.RemoveSent},
		},
	}
}
