// Package friends keeps friendships, requests and blocks, which are between accounts.
//
//	err := friends.Add(ctx, tx, ada, bo)
//
// A change needs both accounts held by account.Lock, and is safe to repeat.
package friends

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/groups"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// The limits of one account.
const (
	MaxFriends = 500
	// MaxRequests bounds those that it has sent and, apart, those that it has got.
	MaxRequests = 100
	MaxBlocks   = 500
)

// friendshipRows tells a friendship from a request, which is one row.
const friendshipRows = 2

// incoming leaves out the requests of the blocked. Those are kept, so that their senders notice nothing.
const incoming = `l.other_id = $1 AND NOT l.accepted AND NOT EXISTS (SELECT 1 FROM blocks b WHERE b.account_id = $1 AND b.blocked_id = l.account_id)`

// Add asks another to be a friend, or accepts their request.
func Add(ctx context.Context, tx *database.Tx, me, other int64) error {
	if err := CheckNotBlocking(ctx, tx, me, other); err != nil {
		return err
	}
	var asked, wasAsked bool
	err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM friend_links WHERE account_id = $1 AND other_id = $2),
		EXISTS (SELECT 1 FROM friend_links WHERE account_id = $2 AND other_id = $1)`, me, other).Scan(&asked, &wasAsked)
	if err != nil || asked {
		return err
	}
	if err := checkSpace(ctx, tx, me, other, wasAsked); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO friend_links (account_id, other_id, accepted) VALUES ($1, $2, $3)`, me, other, wasAsked)
	if err == nil && wasAsked {
		_, err = tx.Exec(ctx, `UPDATE friend_links SET accepted = TRUE WHERE account_id = $2 AND other_id = $1`, me, other)
		groups.Changed(tx, me, other)
	}
	pushes.Send(tx, pushes.Push{To: []int64{me, other}, From: me, Kind: service.PushFriends})
	return err
}

// checkSpace counts a sent request as a friend, so that accepting it never overfills its sender's list.
func checkSpace(ctx context.Context, tx *database.Tx, me, other int64, accepting bool) error {
	var links, sent, waiting int
	err := tx.QueryRow(ctx, `SELECT (SELECT count(*) FROM friend_links WHERE account_id = $2),
		(SELECT count(*) FROM friend_links WHERE account_id = $2 AND NOT accepted),
		(SELECT count(*) FROM friend_links l WHERE `+incoming+`)`, other, me).Scan(&links, &sent, &waiting)
	switch {
	case err != nil:
	case links >= MaxFriends:
		err = fault.ListFull.New("you have %d friends and sent requests, which is the limit; remove one first", MaxFriends)
	case accepting:
	case sent >= MaxRequests:
		err = fault.ListFull.New("%d of your requests wait for an answer, which is the limit; take one back first", MaxRequests)
	case waiting >= MaxRequests:
		err = fault.ListFull.New("that player has %d requests to answer, which is the limit; have them ask you instead", MaxRequests)
	}
	return err
}

// Remove ends a friendship, declines a request, or takes one back.
func Remove(ctx context.Context, tx *database.Tx, me, other int64) error {
	removed, err := tx.Exec(ctx, `DELETE FROM friend_links WHERE (account_id = $1 AND other_id = $2) OR (account_id = $2 AND other_id = $1)`, me, other)
	if removed > 0 {
		pushes.Send(tx, pushes.Push{To: []int64{me, other}, From: me, Kind: service.PushFriends})
	}
	if removed == friendshipRows {
		groups.Changed(tx, me, other)
	}
	return err
}

// List returns an account's friends and requests, each in the order of their names.
func List(ctx context.Context, q database.Querier, me int64) (list service.FriendList, err error) {
	list.Friends, err = database.All(ctx, q, scanFriend,
		selectFriends+`JOIN friend_links l ON l.other_id = a.id WHERE l.account_id = $1 AND l.accepted ORDER BY a.name_key`, me)
	if err == nil {
		list.Incoming, err = named(ctx, q, `friend_links l ON l.account_id = a.id WHERE `+incoming, me)
	}
	if err == nil {
		list.Outgoing, err = named(ctx, q, `friend_links l ON l.other_id = a.id WHERE l.account_id = $1 AND NOT l.accepted`, me)
	}
	if err == nil {
		list.Status, list.Hidden, err = settings(ctx, q, me)
	}
	list.Friends = append([]service.Friend{}, list.Friends...)
	return list, err
}

// named never returns nil, which JSON would make null.
func named(ctx context.Context, q database.Querier, join string, me int64) ([]service.NamedAccount, error) {
	all, err := database.All(ctx, q, func(row database.Row) (one service.NamedAccount, err error) {
		err = row.Scan(&one.Account, &one.Name)
		return one, err
	}, `SELECT a.id, a.name FROM accounts a JOIN `+join+` ORDER BY a.name_key`, me)
	return append([]service.NamedAccount{}, all...), err
}
