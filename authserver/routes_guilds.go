package authserver

import (
	"cmp"
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/config/defaults"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/chat"
	"github.com/tickhall/tickhall/internal/store/guilds"
	"github.com/tickhall/tickhall/internal/store/moderation"
	"github.com/tickhall/tickhall/internal/store/outbox"
)

// mountGuilds answers the calls about guilds.
func (s *Server) mountGuilds(context.Context) error {
	store := guilds.NewStore(s.db, cmp.Or(s.cfg.Social.MaxGuildMembers, defaults.MaxGuildMembers), time.Now)
	handlePart(s, s.parts.guilds, service.OwnGuild, store.State)
	handlePart(s, s.parts.guilds, service.SearchGuilds, store.Search)
	handlePart(s, s.parts.guilds, service.CreateGuild, store.Create)
	handlePart(s, s.parts.guilds, service.JoinGuild, store.Join)
	handlePart(s, s.parts.guilds, service.AcceptGuild, store.Accept)
	handlePart(s, s.parts.guilds, service.DeclineGuild, store.Decline)
	handlePart(s, s.parts.guilds, service.LeaveGuild, store.Leave)
	handlePart(s, s.parts.guilds, service.DisbandGuild, store.Disband)
	handlePart(s, s.parts.guilds, service.InviteToGuild, store.Invite)
	handlePart(s, s.parts.guilds, service.KickFromGuild, store.Kick)
	handlePart(s, s.parts.guilds, service.SetGuildRole, store.SetRole)
	return nil
}

// mountChat answers the calls of chat across rooms, and takes the reports of rooms.
func (s *Server) mountChat(context.Context) error {
	store := chat.NewStore(s.db, chat.Config{NoParties: s.cfg.Social.NoParties, NoGuilds: s.cfg.Social.NoGuilds, Now: time.Now})
	handlePart(s, s.parts.chat, service.SendChat, store.Send)
	handlePart(s, s.parts.chat, service.ChatHistory, store.History)
	handlePart(s, s.parts.chat, service.JoinChannel, store.Join)
	handlePart(s, s.parts.chat, service.LeaveChannel, store.Leave)
	handlePart(s, s.parts.chat, service.ReportChat, store.Report)
	outbox.Handle(s.outbox, service.RoomReports, moderation.FoldRoomReports)
	return nil
}
