package script

import "github.com/tickhall/tickhall/gameserver"

// addSeating brings players into Godot, and takes them out.
func addSeating(s *Session) {
	room := s.Room
	room.OnAdmit(s.admit)
	room.OnJoin(func(p *gameserver.Player) { s.Call("join", p, p.Position()) })
	room.OnReady(func(p *gameserver.Player) { s.Notify("_on_loaded", p) })
	room.OnFall(func(p *gameserver.Player) { s.Notify("_on_fall", p) })
	room.OnGroupsChanged(func(p *gameserver.Player) { s.Call("regroup", p, withGroups(p, map[string]any{})) })
	s.Serve("mute_message", (*gameserver.Player).MuteMessage)
	s.Serve("report_line", func(p *gameserver.Player, account int64, name, channel, text, reason string) {
		p.ReportLine(gameserver.ReportedLine{Account: account, Name: name, Channel: channel, Text: text, Reason: reason})
	})
	room.OnLeave(func(p *gameserver.Player) {
		s.Call("leave", p)
		delete(s.seated, p)
	})
	room.OnRemove(func(e *gameserver.Entity) {
		// A player who is turned away does not pass the leave hooks.
		if p := e.Player(); s.seated[p] != nil {
			delete(s.seated, p)
			s.Call("turn_away", p)
		}
	})
}

func (s *Session) admit(p *gameserver.Player) error {
	var imported map[string]any
	if err := p.Imported(&imported); err != nil {
		return err
	}
	save, err := s.lendSave(p)
	if err != nil {
		return err
	}
	return Ask[failure](s, "admit", p, withGroups(p, map[string]any{
		"account": p.Account(), "character": p.Character(), "name": p.Name(), "is_guest": p.IsGuest(), "is_staff": p.IsStaff(),
		"arrival_spawn": p.ArrivalSpawn(), "imported": imported, "team": p.Team(),
	}), save).err()
}

// withGroups adds the properties of a TickhallPlayer that follow the player's groups.
func withGroups(p *gameserver.Player, details map[string]any) map[string]any {
	details["_friends"] = p.Friends()
	details["party"], details["is_party_leader"], details["_blocked"] = p.Party(), p.IsPartyLeader(), p.Blocked()
	details["guild"], details["guild_name"], details["guild_role"] = p.Guild(), p.GuildName(), p.GuildRole()
	return details
}
