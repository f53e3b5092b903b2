package rules

import "github.com/tickhall/tickhall/gameserver"

type place struct {
	Level    string
	Position gameserver.Vec
}

// AddPlace keeps where each player last stood, in the save's part "place", and puts
// them back there when they return to that level. A place that is now inside a
// wall or out of bounds is replaced by a spawn point. It does nothing in matches and in the built-in lobby.
func AddPlace(room *gameserver.Room) {
	level := room.Level()
	if level.Scene == "" {
		return
	}
	placeOf := func(p *gameserver.Player) *place { return gameserver.Saved(p, "place", place{}) }
	room.OnJoin(func(p *gameserver.Player) {
		last := placeOf(p)
		returns := last.Level == level.Name && p.ArrivalSpawn() == "" && !room.IsMatch()
		if returns && (level.Bounds.IsEmpty() || level.Bounds.Contains(last.Position)) && !room.InWall(last.Position.Add(level.BodyOffset)) {
			p.Teleport(last.Position)
		}
	})
	room.OnSave(func(p *gameserver.Player) {
		if p.IsHidden() || room.IsMatch() {
			return
		}
		if footing, found := p.Footing(); found {
			*placeOf(p) = place{level.Name, footing}
		} else {
			// They have only fallen since they came, so the place that they came to is no good.
			*placeOf(p) = place{}
		}
	})
}
