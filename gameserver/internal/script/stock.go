package script

import (
	"errors"
	"fmt"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
)

// addStockRules lets a script use and extend those stock rules that the game function added.
func addStockRules(s *Session) {
	withRule(s, "AddStats", func(stats *rules.Stats) { serveStats(s, stats) }, "stat", "add_stat", "hurt", "health", "set_max_health", "revive")
	withRule(s, "AddDoors", func(doors *rules.Doors) { extendDoors(s, doors) }, "set_door_open")
	withRule(s, "AddPickups", func(pickups *rules.Pickups) { extendPickups(s, pickups) }, "drop")
	withRule(s, "AddChat", func(chat *rules.Chat) { extendChat(s, chat) })
	withRule(s, "AddPortals", func(portals *rules.Portals) { extendPortals(s, portals) })
	withRule(s, "AddAbilities", func(abilities *rules.Abilities) { extendAbilities(s, abilities) })
	s.Serve("last_stats", func(p *gameserver.Player) (gameserver.Raw, error) { return gameserver.EncodedSave(p).Get("stats") })
}

// withRule hands a rule to use. If the room lacks it, the calls that need it fail with the fix.
func withRule[Rule any](s *Session, add string, use func(Rule), calls ...string) {
	if rule, found := gameserver.Find[Rule](s.Room); found {
		use(rule)
		return
	}
	for _, name := range calls {
		s.handlers[name] = func(gameserver.Raw) (any, error) {
			return nil, fmt.Errorf("%s needs a stock rule that this server's Go code leaves out; call rules.%s or rules.Standard in its game function", name, add)
		}
	}
}

var errNoEntity = errors.New("the node is not in the room; give it a TickhallSync, and add it to the tree first")

func serveStats(s *Session, stats *rules.Stats) {
	s.Serve("stat", stats.Stat)
	s.Serve("add_stat", func(p *gameserver.Player, name string, amount int64) bool {
		s.OnUndo(rules.Checkpoint(stats, p.Entity))
		return stats.Add(p, name, amount)
	})
	s.Serve("hurt", func(target *gameserver.Entity, amount int64, by *gameserver.Entity) {
		if target != nil {
			s.OnUndo(rules.Checkpoint(stats, target))
			stats.Hurt(target, amount, by)
		}
	})
	s.Serve("health", stats.Health)
	s.Serve("set_max_health", func(e *gameserver.Entity, health int64) error {
		if e == nil {
			return errNoEntity
		}
		if most, mortal := gameserver.Get[int64](e, "max_health"); mortal {
			s.OnUndo(rules.Checkpoint(stats, e))
			s.OnUndo(func() { stats.ChangeMaxHealth(e, most) })
		}
		stats.ChangeMaxHealth(e, health)
		return nil
	})
	s.Serve("revive", stats.Revive)
	stats.OnRevive(func(p *gameserver.Player) { s.Notify("_on_revive", p) })
	s.OnOpen(func() { extendStats(s, stats) })
}

func extendStats(s *Session, stats *rules.Stats) {
	if s.HasHook("_on_hurt") {
		stats.OnHurt(func(blow *rules.Blow) { blow.Amount = Ask[int64](s, "hurting", blow.Target, blow.Amount, blow.By) })
	}
	if s.HasHook("_on_death") {
		stats.OnDeath(func(victim, killer *gameserver.Entity) { s.Call("died", victim, killer) })
	}
}

func extendPickups(s *Session, pickups *rules.Pickups) {
	s.Serve("drop", func(kind string, at gameserver.Vec, stat string, amount int64) { pickups.Drop(kind, at, stat, amount) })
	pickups.OnTaken(func(p *gameserver.Player, stat string, amount int64) { s.Notify("_on_pickup", p, stat, amount) })
}

func extendChat(s *Session, chat *rules.Chat) {
	chat.Filter = after(chat.Filter, func(p *gameserver.Player, line *rules.ChatLine) error {
		if !s.HasHook("_on_chat") {
			return nil
		}
		filtered := Ask[struct {
			Failure failure
			Text    string
		}](s, "chat", p, line.Text, line.Channel)
		line.Text = filtered.Text
		return filtered.Failure.err()
	})
}

func extendDoors(s *Session, doors *rules.Doors) {
	s.Serve("set_door_open", doors.SetOpen)
	doors.Allow = after(doors.Allow, func(p *gameserver.Player, door *gameserver.Node) error { return s.allow("_on_door", p, door) })
}

func extendPortals(s *Session, portals *rules.Portals) {
	earlier := portals.Allow
	portals.Allow = func(p *gameserver.Player, portal *gameserver.Node) bool {
		return (earlier == nil || earlier(p, portal)) && s.allow("_on_portal", p, portal) == nil
	}
}

func extendAbilities(s *Session, abilities *rules.Abilities) {
	abilities.Allow = after(abilities.Allow, func(p *gameserver.Player, ability *rules.Ability) error {
		return s.Consult("_on_ability", p, ability.Name)
	})
}

// allow is [Session.Consult] for a hook that takes a node of the level.
func (s *Session) allow(hook string, p *gameserver.Player, node *gameserver.Node) error {
	if !s.HasHook(hook) {
		return nil
	}
	return Ask[failure](s, "allow", hook, p, node.ID).err()
}

// after keeps the check that Go rules set, which may be nil, and asks it first.
func after[T any](earlier, later func(*gameserver.Player, T) error) func(*gameserver.Player, T) error {
	if earlier == nil {
		return later
	}
	return func(p *gameserver.Player, subject T) error {
		if err := earlier(p, subject); err != nil {
			return err
		}
		return later(p, subject)
	}
}
