package script

import (
	"encoding/json"
	"slices"

	"github.com/tickhall/tickhall/gameserver"
)

// addPlayerControl serves the methods of TickhallPlayer that need no stock rule.
func addPlayerControl(s *Session) {
	type player = gameserver.Player
	s.Serve("send", func(p *player, name string, value gameserver.Raw) { p.Send(name, value) })
	s.Serve("go_to", func(p *player, level, spawn string, keepPrivate bool) {
		if keepPrivate {
			p.GoToKeepPrivate(level, spawn)
		} else {
			p.GoTo(level, spawn)
		}
	})
	s.Serve("go_to_key", (*player).GoToKey)
	s.Serve("kick", (*player).Kick)
	s.Serve("teleport", (*player).Teleport)
	s.Serve("respawn", (*player).Respawn)
	s.Serve("push", (*player).Push)
	s.Serve("set_speed", (*player).SetSpeed)
	s.Serve("set_jump_speed", (*player).SetJumpSpeed)
	s.Serve("set_frozen", (*player).SetFrozen)
	s.Serve("latency", func(p *player) float64 { return p.Latency().Seconds() })
	s.Serve("sees", func(p *player, e *gameserver.Entity) bool { return e != nil && p.Sees(e) })
	s.Serve("footing", func(p *player) *gameserver.Vec {
		if place, found := p.Footing(); found {
			return &place
		}
		return nil
	})
	s.Serve("set_property", func(p *player, name string, value gameserver.Raw, private bool) {
		switch {
		case len(value) == 0:
			p.Unset(name)
		case private:
			p.SetPrivate(name, value)
		default:
			p.Set(name, value)
		}
	})
	s.Serve("property", func(e *gameserver.Entity, name string) (value gameserver.Raw) {
		if e != nil {
			value, _ = gameserver.Get[gameserver.Raw](e, name)
		}
		return value
	})
	s.Serve("emit", func(e *gameserver.Entity, name string, value gameserver.Raw, toOwner bool) {
		switch {
		case e == nil:
		case toOwner:
			e.Emit(name, value)
		default:
			e.EmitToOthers(name, value)
		}
	})
	s.Serve("emit_to", func(e *gameserver.Entity, name string, value gameserver.Raw, ids []int64) {
		if e != nil {
			e.EmitIf(name, value, func(p *player) bool { return slices.Contains(ids, p.ID()) })
		}
	})
}

// addRoomControl serves the methods of TickhallServerRoom that need no stock rule.
func addRoomControl(s *Session) {
	room := s.Room
	s.Serve("broadcast", func(name string, value gameserver.Raw) { room.Broadcast(name, value) })
	s.Serve("set_locked", room.SetLocked)
	s.Serve("set_match", room.SetMatch)
	s.Serve("close", room.Close)
	s.Serve("set_wall", room.SetWall)
	s.Serve("wall_is_solid", room.WallIsSolid)
	s.Serve("start_path", func(id string) error { return room.StartPath(id, room.Now()) })
	s.Serve("stop_path", func(id string) error { return room.StopPath(id, room.Now()) })
	s.Serve("go_together", func(ids []int64, level, spawn, settings string) error {
		var players []*gameserver.Player
		for _, id := range ids {
			if p := s.player(id); p != nil {
				players = append(players, p)
			}
		}
		return room.GoTogetherWith(players, level, spawn, json.RawMessage(settings))
	})
}
