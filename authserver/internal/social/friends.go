package social

import (
	"context"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/friends"
	"github.com/tickhall/tickhall/internal/store/guilds"
	"github.com/tickhall/tickhall/internal/store/parties"
)

// Friends lists the caller's friends and requests.
func (s *Social) Friends(ctx context.Context, call service.AccountCall[service.Empty]) (list service.FriendList, err error) {
	me, err := s.caller(ctx, call.Token)
	if err != nil {
		return list, err
	}
	err = s.db.Snapshot(ctx, func(tx *database.Tx) (err error) {
		list, err = friends.List(ctx, tx, me)
		return err
	})
	return list, err
}

// AddFriend asks a player, or accepts their request.
func (s *Social) AddFriend(ctx context.Context, call service.AccountCall[service.PlayerArgs]) (service.Empty, error) {
	return s.changePair(ctx, call, friends.Add)
}

// RemoveFriend ends a friendship or a request.
func (s *Social) RemoveFriend(ctx context.Context, call service.AccountCall[service.PlayerArgs]) (service.Empty, error) {
	return s.changePair(ctx, call, friends.Remove)
}

// SetPresence sets the caller's status, or whether they hide.
func (s *Social) SetPresence(ctx context.Context, call service.AccountCall[service.PresenceArgs]) (service.Empty, error) {
	return change(ctx, s, call, func(tx *database.Tx, me int64) error { return friends.SetPresence(ctx, tx, me, call.Args) })
}

// JoinFriend holds a seat in a friend's room. Its one refusal tells a stranger nothing.
func (s *Social) JoinFriend(ctx context.Context, call service.AccountCall[service.JoinFriendArgs]) (held service.HeldRoom, err error) {
	_, err = change(ctx, s, call, func(tx *database.Tx, me int64) error {
		other, err := character.AccountOf(ctx, tx, call.Args.Name)
		if err != nil {
			return err
		}
		seen, err := friends.SeesOnline(ctx, tx, me, other)
		if err != nil {
			return err
		}
		at, playing, err := directory.RoomOf(ctx, tx, other)
		if err != nil {
			return err
		}
		if !seen || !playing || at.Private {
			return fault.NotJoinable.New("%q is not a friend who is in a public room", call.Args.Name)
		}
		held, err = s.seat(ctx, tx, []int64{me}, service.JoinRequest{Room: at.ID, GameVersion: call.Args.GameVersion})
		return err
	})
	return held, err
}

// Blocks lists those whom the caller has blocked.
func (s *Social) Blocks(ctx context.Context, call service.AccountCall[service.Empty]) (list service.BlockList, err error) {
	me, err := s.caller(ctx, call.Token)
	if err == nil {
		list.Blocked, err = friends.Blocks(ctx, s.db, me)
	}
	return list, err
}

// Block ends all ties to a player, and lets no new one begin.
func (s *Social) Block(ctx context.Context, call service.AccountCall[service.PlayerArgs]) (service.Empty, error) {
	return s.changePair(ctx, call, func(ctx context.Context, tx *database.Tx, me, other int64) error {
		if err := friends.Block(ctx, tx, me, other); err != nil {
			return err
		}
		return parties.Separate(ctx, tx, me, other)
	})
}

// Unblock ends a block.
func (s *Social) Unblock(ctx context.Context, call service.AccountCall[service.PlayerArgs]) (service.Empty, error) {
	return s.changePair(ctx, call, func(ctx context.Context, tx *database.Tx, me, other int64) error {
		if ended, err := friends.Unblock(ctx, tx, me, other); err != nil || !ended {
			return err
		}
		if err := guilds.DeclineFrom(ctx, tx, me, other); err != nil {
			return err
		}
		return parties.DeclineFrom(ctx, tx, me, other)
	})
}
