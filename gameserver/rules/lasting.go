package rules

import "github.com/tickhall/tickhall/gameserver"

// The parts of a keyed room's save, by the ids of nodes: whether a door is open, and when a pickup was last taken.
const doorsPart, pickupsPart = "@doors", "@pickups"

// lasts reports whether what becomes of a node is kept in the room's save.
func lasts(room *gameserver.Room, node *gameserver.Node) bool {
	return room.Key() != "" && flag(node.Values, "lasting", false)
}

func roomMap[V any](room *gameserver.Room, key string) map[string]V {
	return *gameserver.RoomSaved(room, key, map[string]V{})
}
