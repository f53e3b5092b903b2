package rules

import "github.com/tickhall/tickhall/gameserver"

// perPlayer holds a rule's own state for each player, and forgets it when they leave.
type perPlayer[T any] map[*gameserver.Player]*T

func newPerPlayer[T any](room *gameserver.Room) perPlayer[T] {
	states := perPlayer[T]{}
	room.OnRemove(func(e *gameserver.Entity) { delete(states, e.Player()) })
	return states
}

func (states perPlayer[T]) of(p *gameserver.Player) *T {
	if states[p] == nil {
		states[p] = new(T)
	}
	return states[p]
}

// savedMap returns a part of a player's save that is a map, and is never nil: an upgrade may have stored null.
func savedMap[V any](p *gameserver.Player, key string) map[string]V {
	part := gameserver.Saved(p, key, map[string]V(nil))
	if *part == nil {
		*part = map[string]V{}
	}
	return *part
}
