package script

import (
	"slices"

	"github.com/tickhall/tickhall/gameserver"
)

// addScenery has the walls, doors, lifts and traps of Godot's scene follow those of the room.
func addScenery(s *Session) {
	room, level := s.Room, s.Room.Level()
	if level.Mode == gameserver.Scripted {
		return // There each step needs them at its own time, so addSteps sends their paths.
	}
	movers := slices.Concat(level.Lifts, level.Traps)
	solid, placed := map[string]bool{}, map[string]gameserver.Vec{}
	s.OnCatchUp(func() {
		for _, wall := range level.NamedWalls {
			if was, told := solid[wall.ID]; !told || was != room.WallIsSolid(wall.ID) {
				solid[wall.ID] = room.WallIsSolid(wall.ID)
				s.Tell("switch_wall", wall.ID, solid[wall.ID])
			}
		}
		var ids []string
		var places []gameserver.Vec
		for _, mover := range movers {
			at, err := room.PathPosition(mover.ID, room.Now())
			if was, told := placed[mover.ID]; err == nil && (!told || was != at) {
				placed[mover.ID], ids, places = at, append(ids, mover.ID), append(places, at)
			}
		}
		if len(ids) > 0 {
			s.Tell("move_scenery", ids, places)
		}
	})
}
