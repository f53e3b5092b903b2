package gametest

import (
	"math"
	"slices"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// SetGuild puts a player into the guild of a name, as "owner", "officer" or "member", and runs a tick.
// They need not have joined yet. A guild that has no members is made anew, with an id that none has had.
func (r *Room) SetGuild(name, guild, role string) {
	r.t.Helper()
	if guild == "" || !slices.Contains([]string{service.GuildOwner, service.GuildOfficer, service.GuildMember}, role) {
		r.t.Fatalf(`SetGuild needs a guild's name and the role "owner", "officer" or "member", and got %q and %q`, guild, role)
	}
	id := r.store.guildNamed(guild)
	r.regroup(name, func(groups *service.Groups) { groups.Guild, groups.GuildName, groups.GuildRole = id, guild, role })
	r.Tick(1)
}

func (s *store) guildNamed(name string) int64 {
	for _, groups := range s.groups {
		if groups.GuildName == name {
			return groups.Guild
		}
	}
	s.guilds++
	return s.guilds
}

// LeaveGuild takes a player out of their guild, and runs a tick.
func (r *Room) LeaveGuild(name string) {
	r.t.Helper()
	r.regroup(name, func(groups *service.Groups) { groups.Guild, groups.GuildName, groups.GuildRole = 0, "", "" })
	r.Tick(1)
}

// SetMuted mutes a player or lifts their mute, as staff can, and runs a tick.
func (r *Room) SetMuted(name string, muted bool) {
	r.t.Helper()
	r.regroup(name, func(groups *service.Groups) {
		groups.MutedUntil, groups.MuteMessage = 0, ""
		if muted {
			groups.MutedUntil, groups.MuteMessage = math.MaxInt64, "you are muted"
		}
	})
	r.Tick(1)
}

// ReportedLines returns the reports that have been stored, oldest first. That takes a report up to a second.
func (r *Room) ReportedLines() []gameserver.ReportedLine {
	r.store.mutex.Lock()
	defer r.store.mutex.Unlock()
	return slices.Clone(r.store.reports)
}

func addReports(s *store) {
	fold(s, service.RoomReports, func(report service.RoomReport) {
		s.reports = append(s.reports, gameserver.ReportedLine{
			Account: report.Sender, Name: report.SenderName, Channel: report.Channel, Text: report.Text, Reason: report.Reason,
		})
	})
}
