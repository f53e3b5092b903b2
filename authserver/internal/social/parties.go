package social

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/friends"
	"github.com/tickhall/tickhall/internal/store/parties"
)

// Party returns the caller's party and invitations.
func (s *Social) Party(ctx context.Context, call service.AccountCall[service.Empty]) (service.PartyState, error) {
	me, err := s.caller(ctx, call.Token)
	if err != nil {
		return service.PartyState{}, err
	}
	return parties.State(ctx, s.db, me, s.Now())
}

// CreateParty gives the caller a party, unless they have one.
func (s *Social) CreateParty(ctx context.Context, call service.AccountCall[service.Empty]) (service.Empty, error) {
	return change(ctx, s, call, func(tx *database.Tx, me int64) error {
		_, err := parties.Create(ctx, tx, me, s.Now())
		return err
	})
}

// Invite asks a player into the caller's party.
func (s *Social) Invite(ctx context.Context, call service.AccountCall[service.PlayerArgs]) (service.Empty, error) {
	return s.changePair(ctx, call, func(ctx context.Context, tx *database.Tx, me, other int64) error {
		if err := friends.CheckNotBlocking(ctx, tx, me, other); err != nil {
			return err
		}
		return parties.Invite(ctx, tx, me, other, s.MaxPartySize, s.Now())
	})
}

// Accept takes up an invitation.
func (s *Social) Accept(ctx context.Context, call service.AccountCall[service.PartyArgs]) (service.Empty, error) {
	return change(ctx, s, call, func(tx *database.Tx, me int64) error {
		return parties.Accept(ctx, tx, me, call.Args.Party, s.MaxPartySize, s.Now())
	})
}

// Decline drops an invitation.
func (s *Social) Decline(ctx context.Context, call service.AccountCall[service.PartyArgs]) (service.Empty, error) {
	return change(ctx, s, call, func(tx *database.Tx, me int64) error { return parties.Decline(ctx, tx, me, call.Args.Party) })
}

// Enter takes the caller into the party that has a code.
func (s *Social) Enter(ctx context.Context, call service.AccountCall[service.PartyCodeArgs]) (service.Empty, error) {
	return change(ctx, s, call, func(tx *database.Tx, me int64) error {
		return parties.Enter(ctx, tx, me, call.Args.Code, s.MaxPartySize, s.Now())
	})
}

// Leave takes the caller out of their party.
func (s *Social) Leave(ctx context.Context, call service.AccountCall[service.Empty]) (service.Empty, error) {
	return change(ctx, s, call, func(tx *database.Tx, me int64) error { return parties.Leave(ctx, tx, me) })
}

// Kick removes a member, or withdraws their invitation.
func (s *Social) Kick(ctx context.Context, call service.AccountCall[service.PlayerArgs]) (service.Empty, error) {
	return s.changePair(ctx, call, parties.Kick)
}

// Promote makes another member the leader.
func (s *Social) Promote(ctx context.Context, call service.AccountCall[service.PlayerArgs]) (service.Empty, error) {
	return s.changePair(ctx, call, parties.Promote)
}

// JoinAsParty holds a seat in one room for every member, and tells the others to take theirs.
func (s *Social) JoinAsParty(ctx context.Context, call service.AccountCall[service.JoinAsPartyArgs]) (held service.HeldRoom, err error) {
	me, err := changer(ctx, s, call)
	if err != nil {
		return held, err
	}
	var wrongCode error
	err = s.db.Tx(ctx, func(tx *database.Tx) (err error) {
		held, err = parties.Travel(ctx, tx, me, call.Args.Attempt, func(party parties.Party) (service.HeldRoom, error) {
			others := slices.DeleteFunc(slices.Clone(party.Members), func(member int64) bool { return member == me })
			return s.seat(ctx, tx, append([]int64{me}, others...), call.Args.JoinRequest)
		})
		if wrongCode = nil; call.Args.Code != "" && fault.RoomNotFound.Is(err) {
			wrongCode, err = err, nil // The charge for it must be committed.
		}
		return err
	})
	return held, cmp.Or(err, wrongCode)
}

// seat does not pass on another member's ban, which a game would take for its own.
func (s *Social) seat(ctx context.Context, tx *database.Tx, accounts []int64, where service.JoinRequest) (service.HeldRoom, error) {
	group := directory.Group{Where: where}
	for _, id := range accounts {
		group.Members = append(group.Members, directory.Member{Account: id})
	}
	held, err := s.Directory.SeatGroup(ctx, tx, group)
	if refused, ok := errors.AsType[*directory.MemberError](err); ok && refused.Account != accounts[0] {
		err = fault.NotJoinable.New("a member of the party may not play just now; remove those who are offline")
	}
	return held, err
}
