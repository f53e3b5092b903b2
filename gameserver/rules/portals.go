package rules

import (
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// Portals sends a player who walks into a TickhallPortal to its level and spawn point.
type Portals struct {
	// Allow, unless nil, keeps a player from going through by returning false.
	Allow func(p *gameserver.Player, portal *gameserver.Node) bool
}

// AddPortals makes the level's portals work.
func AddPortals(room *gameserver.Room) *Portals {
	portals := &Portals{}
	gameserver.Provide(room, portals)
	if len(nodesOf(room, "TickhallPortal")) == 0 {
		return portals
	}
	arrivedAt := newPerPlayer[time.Time](room)
	room.OnReady(func(p *gameserver.Player) { *arrivedAt.of(p) = room.Now() })
	room.OnEnter(func(p *gameserver.Player, area *gameserver.Node) {
		// One who arrives inside a portal must step out first, or two portals would pass them back and forth.
		arriving := room.Now().Sub(*arrivedAt.of(p)) <= gameserver.TickInterval
		if !area.Is("TickhallPortal") || arriving || portals.Allow != nil && !portals.Allow(p, area) {
			return
		}
		level, spawn := text(area.Values, "level", ""), text(area.Values, "spawn", "")
		switch {
		case level == "":
			*arrivedAt.of(p) = room.Now()
			p.Respawn(spawn)
		case flag(area.Values, "keep_private", false):
			p.GoToKeepPrivate(level, spawn)
		default:
			p.GoTo(level, spawn)
		}
	})
	return portals
}
