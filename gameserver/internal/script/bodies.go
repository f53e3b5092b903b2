package script

import "github.com/tickhall/tickhall/gameserver"

// addBodies keeps each player's body in Godot where the player is.
func addBodies(s *Session) {
	placed := map[*gameserver.Entity]gameserver.Vec{}
	s.Room.OnRemove(func(e *gameserver.Entity) { delete(placed, e) })
	s.OnCatchUp(func() {
		for _, p := range s.Room.Players() {
			if at := p.Position(); at != placed[p.Entity] {
				placed[p.Entity] = at
				s.Tell("place", p, at)
			}
		}
	})
}
