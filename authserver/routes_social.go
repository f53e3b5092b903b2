package authserver

import (
	"cmp"
	"context"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/social"
	"github.com/tickhall/tickhall/internal/config/defaults"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/groups"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// mountSocial answers the calls about pushes, friends and parties.
func (s *Server) mountSocial(context.Context) error {
	s.social = social.New(s.db, social.Config{
		Directory: s.directory, LeaseTimeout: cmp.Or(s.cfg.Directory.LeaseTimeout, defaults.LeaseTimeout), Log: s.log, Now: time.Now,
		MaxPartySize: cmp.Or(s.cfg.Social.MaxPartySize, defaults.MaxPartySize), NoFriends: s.cfg.Social.NoFriends,
	})
	handlePart(s, s.parts.shared, service.Listen, s.social.Listen)
	handlePart(s, s.parts.shared, service.KeepListeners, s.social.KeepListeners)
	handlePart(s, s.parts.shared, service.AwaitPushes, func(ctx context.Context, request service.PushesRequest) (service.PushPage, error) {
		return pushes.Await(ctx, s.db, request)
	})
	service.ReadGroups.Handle(s.mux, func(ctx context.Context, request service.GroupsRequest) (service.GroupsReply, error) {
		return s.cfg.Social.groups().Since(ctx, s.db, request)
	})
	handlePart(s, s.parts.shared, service.Blocks, s.social.Blocks)
	handlePart(s, s.parts.shared, service.Block, s.social.Block)
	handlePart(s, s.parts.shared, service.Unblock, s.social.Unblock)

	handlePart(s, s.parts.friends, service.Friends, s.social.Friends)
	handlePart(s, s.parts.friends, service.AddFriend, s.social.AddFriend)
	handlePart(s, s.parts.friends, service.RemoveFriend, s.social.RemoveFriend)
	handlePart(s, s.parts.friends, service.JoinFriend, s.social.JoinFriend)
	handlePart(s, s.parts.friends, service.SetPresence, s.social.SetPresence)

	handlePart(s, s.parts.parties, service.OwnParty, s.social.Party)
	handlePart(s, s.parts.parties, service.CreateParty, s.social.CreateParty)
	handlePart(s, s.parts.parties, service.InviteToParty, s.social.Invite)
	handlePart(s, s.parts.parties, service.AcceptParty, s.social.Accept)
	handlePart(s, s.parts.parties, service.DeclineParty, s.social.Decline)
	handlePart(s, s.parts.parties, service.EnterParty, s.social.Enter)
	handlePart(s, s.parts.parties, service.LeaveParty, s.social.Leave)
	handlePart(s, s.parts.parties, service.KickFromParty, s.social.Kick)
	handlePart(s, s.parts.parties, service.PromoteInParty, s.social.Promote)
	handlePart(s, s.parts.parties, service.JoinAsParty, s.social.JoinAsParty)
	return nil
}

func (c SocialConfig) groups() groups.Reader {
	return groups.Reader{NoFriends: c.NoFriends, NoParties: c.NoParties, NoGuilds: c.NoGuilds}
}
