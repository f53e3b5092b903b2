package rules

import "github.com/tickhall/tickhall/gameserver"

// scene is provided by a scripted 3D level, whose walls only its Godot knows.
type scene interface {
	RaycastScene(from, to gameserver.Vec) (point gameserver.Vec, hit bool)
}

// firstWall returns where a wall stops an ability.
func firstWall(room *gameserver.Room, from, to gameserver.Vec) (point gameserver.Vec, hit bool) {
	if walls, found := gameserver.Find[scene](room); found {
		return walls.RaycastScene(from, to)
	}
	return room.Raycast(from, to)
}

func isInReach(room *gameserver.Room, from, to gameserver.Vec) bool {
	_, hit := firstWall(room, from, to)
	return !hit
}
