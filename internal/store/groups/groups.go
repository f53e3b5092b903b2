// Package groups tells rooms of their players' ties to others: when a player
// joins, and whenever a transaction has called Changed.
package groups

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/moderation"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// Changed has the rooms of some accounts read their groups again, once tx has committed.
func Changed(tx *database.Tx, accounts ...int64) { pushes.Regroup(tx, accounts...) }

// Reader leaves out the parts that the operator has turned off.
type Reader struct{ NoFriends, NoParties, NoGuilds bool }

// Read returns an account's groups.
func (r Reader) Read(ctx context.Context, q database.Querier, account int64) (groups service.Groups, err error) {
	if !r.NoParties {
		err = database.Each(ctx, q, func(row database.Row) error { return row.Scan(&groups.Party, &groups.PartyLeader) },
			`SELECT party_id, leader FROM party_members WHERE account_id = $1`, account)
	}
	if err == nil && !r.NoGuilds {
		err = database.Each(ctx, q, func(row database.Row) error { return row.Scan(&groups.Guild, &groups.GuildName, &groups.GuildRole) },
			`SELECT g.id, g.name, m.role FROM characters c JOIN guild_members m ON m.character_id = c.id JOIN guilds g ON g.id = m.guild_id
			WHERE c.account_id = $1 AND c.chosen`, account)
	}
	if err == nil {
		groups.MutedUntil, groups.MuteMessage, err = moderation.MuteForRoom(ctx, q, account)
	}
	if err == nil {
		groups.Blocked, err = database.All(ctx, q, database.Column[int64], `SELECT blocked_id FROM blocks WHERE account_id = $1 ORDER BY blocked_id`, account)
	}
	if err == nil && !r.NoFriends {
		groups.Friends, err = database.All(ctx, q, database.Column[int64],
			`SELECT other_id FROM friend_links WHERE account_id = $1 AND accepted ORDER BY other_id`, account)
	}
	return groups, err
}

// AtJoin returns an account's groups, which are to be followed from the Newest of a log that was read before.
// In a game where nobody ever had any, it makes no query.
func (r Reader) AtJoin(ctx context.Context, q database.Querier, log pushes.Log, account int64) (service.Groups, error) {
	if log.Regrouped == 0 {
		return service.Groups{}, nil
	}
	return r.Read(ctx, q, account)
}

// Since answers service.ReadGroups.
func (r Reader) Since(ctx context.Context, q database.Querier, request service.GroupsRequest) (service.GroupsReply, error) {
	log, err := pushes.ReadLog(ctx, q)
	reply := service.GroupsReply{Changed: map[int64]service.Groups{}, Cursor: log.Newest}
	if err != nil {
		return reply, err
	}
	changed, err := pushes.Regrouped(ctx, q, log, request.Accounts, request.After)
	for _, account := range changed {
		if reply.Changed[account], err = r.Read(ctx, q, account); err != nil {
			break
		}
	}
	return reply, err
}
