package friends

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/groups"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// Export returns an account's lists, without the presence of others, or nil if they are empty.
func Export(ctx context.Context, q database.Querier, me int64) (any, error) {
	list, err := List(ctx, q, me)
	if err != nil {
		return nil, err
	}
	blocked, err := Blocks(ctx, q, me)
	if err != nil || len(list.Friends)+len(list.Incoming)+len(list.Outgoing)+len(blocked)+len(list.Status) == 0 && !list.Hidden {
		return nil, err
	}
	names := []service.NamedAccount{}
	for _, friend := range list.Friends {
		names = append(names, friend.NamedAccount)
	}
	return map[string]any{
		"friends": names, "incoming": list.Incoming, "outgoing": list.Outgoing, "blocked": blocked, "status": list.Status, "hidden": list.Hidden,
	}, nil
}

// Forget tells all who have an account in their lists that it is being deleted. The foreign keys do the rest.
func Forget(ctx context.Context, tx *database.Tx, me int64) error {
	others, err := database.All(ctx, tx, database.Column[int64],
		`SELECT other_id FROM friend_links WHERE account_id = $1 UNION SELECT account_id FROM friend_links WHERE other_id = $1`, me)
	pushes.Send(tx, pushes.Push{To: others, Kind: service.PushFriends})
	groups.Changed(tx, others...)
	return err
}
