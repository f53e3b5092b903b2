package rules

import "github.com/tickhall/tickhall/gameserver"

type place struct {
	Level    string
	Position gameserver.Vec
	// Visit is the place in the last keyed room, which leaves the place in the open world as it was.
	Visit *place `json:"visit,omitempty"`
	Key   string `json:"key,omitempty"`
}

// AddPlace keeps where each player last stood, in the save's part "place", and puts
// them back there when they return to that level. A place that is now inside a
// wall or out of bounds is replaced by a spawn point. It does nothing in matches and in the built-in lobby.
func AddPlace(room *gameserver.Room) {
	level := room.Level()
	if level.Scene == "" {
		return
	}
	placeOf := func(p *gameserver.Player) *place {
		saved := gameserver.Saved(p, "place", place{})
		if room.Key() == "" {
			return saved
		}
		if saved.Visit == nil {
			saved.Visit = &place{}
		}
		return saved.Visit
	}
	room.OnJoin(func(p *gameserver.Player) {
		last := placeOf(p)
		returns := last.Level == level.Name && last.Key == room.Key() && p.ArrivalSpawn() == "" && !room.IsMatch()
		if returns && (level.Bounds.IsEmpty() || level.Bounds.Contains(last.Position)) && !room.InWall(last.Position.Add(level.BodyOffset)) {
			p.Teleport(last.Position)
		}
	})
	room.OnSave(func(p *gameserver.Player) {
		if p.IsHidden() || room.IsMatch() {
			return
		}
		last := placeOf(p)
		if footing, found := p.Footing(); found {
			last.Level, last.Key, last.Position = level.Name, room.Key(), footing
		} else {
			// They have only fallen since they came, so the place that they came to is no good.
			*last = place{Visit: last.Visit}
		}
	})
}
