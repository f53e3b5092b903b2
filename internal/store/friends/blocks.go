package friends

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/groups"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// Blocked reports whether either account blocks the other. Do not let the blocked one learn it.
func Blocked(ctx context.Context, q database.Querier, a, b int64) (bool, error) {
	return database.Column[bool](q.QueryRow(ctx,
		`SELECT EXISTS (SELECT 1 FROM blocks WHERE (account_id = $1 AND blocked_id = $2) OR (account_id = $2 AND blocked_id = $1))`, a, b))
}

// CheckNotBlocking refuses a player who turns to someone whom they have blocked.
func CheckNotBlocking(ctx context.Context, q database.Querier, me, other int64) error {
	blocks, err := database.Column[bool](q.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM blocks WHERE account_id = $1 AND blocked_id = $2)`, me, other))
	if blocks {
		return fault.PlayerBlocked.New("you have blocked that player; unblock them first")
	}
	return err
}

// Block looks to the other like the end of a friendship, or like a request that gets no answer.
func Block(ctx context.Context, tx *database.Tx, me, other int64) error {
	added, err := tx.Exec(ctx, `INSERT INTO blocks (account_id, blocked_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, me, other)
	if err != nil || added == 0 {
		return err
	}
	count, err := database.Column[int](tx.QueryRow(ctx, `SELECT count(*) FROM blocks WHERE account_id = $1`, me))
	if err != nil {
		return err
	}
	if count > MaxBlocks {
		return fault.ListFull.New("you have blocked %d players, which is the limit; unblock one first", MaxBlocks)
	}
	ended, err := tx.Exec(ctx, `DELETE FROM friend_links WHERE (account_id = $1 AND other_id = $2) OR (account_id = $2 AND other_id = $1 AND accepted)`, me, other)
	if ended == friendshipRows {
		groups.Changed(tx, other)
	}
	tell := []int64{me}
	if ended > 0 {
		tell = append(tell, other)
	}
	pushes.Send(tx, pushes.Push{To: tell, From: me, Kind: service.PushFriends})
	blocksChanged(tx, me)
	return err
}

// Unblock also declines a request that came during the block. It reports whether there was a block.
func Unblock(ctx context.Context, tx *database.Tx, me, other int64) (bool, error) {
	removed, err := tx.Exec(ctx, `DELETE FROM blocks WHERE account_id = $1 AND blocked_id = $2`, me, other)
	if err != nil || removed == 0 {
		return false, err
	}
	blocksChanged(tx, me)
	return true, Remove(ctx, tx, me, other)
}

// blocksChanged tells the account's room, and its game, where a guild's invitations and requests are hidden by blocks.
func blocksChanged(tx *database.Tx, me int64) {
	groups.Changed(tx, me)
	pushes.Send(tx, pushes.Push{To: []int64{me}, Kind: service.PushGuild})
}

// Blocks lists those whom an account has blocked.
func Blocks(ctx context.Context, q database.Querier, me int64) ([]service.NamedAccount, error) {
	return named(ctx, q, `blocks b ON b.blocked_id = a.id WHERE b.account_id = $1`, me)
}
