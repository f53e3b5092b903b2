package rules

import (
	"maps"

	"github.com/tickhall/tickhall/gameserver"
)

// Checkpoint returns a function that puts an entity's health, and a player's
// numbers, back as they are now. It runs no hook, and a death stands.
// It undoes a script's error, and is not part of the compatibility promise.
func Checkpoint(s *Stats, e *gameserver.Entity) (restore func()) {
	health, p := s.Health(e), e.Player()
	var sheet map[string]int64
	if p != nil {
		sheet = maps.Clone(sheetOf(p))
	}
	return func() {
		if p != nil {
			s.restoreSheet(p, sheet)
		}
		if health > 0 && s.Health(e) > 0 {
			s.setHealth(e, min(health, s.vitals[e].most))
		}
	}
}

func (s *Stats) restoreSheet(p *gameserver.Player, earlier map[string]int64) {
	sheet := sheetOf(p)
	for name, now := range sheet {
		before, had := earlier[name]
		switch {
		case name == healthStat:
		case !had:
			delete(sheet, name)
			if gameserver.IsName(name) {
				p.Unset(name)
			}
		case before != now:
			sheet[name] = before
			s.show(p, name, before)
		}
	}
}
