extends RefCounted
## Has the walls, doors, lifts and traps of the server's scene follow those of Go.

const _Runtime := preload("runtime.gd")

var _runtime: _Runtime
var _nodes: Dictionary[String, Node] = {}
# Where each lift or trap is when this turn begins, and for those that move, when it ends.
var _places: Dictionary[String, Variant] = {}
var _goals: Dictionary[String, Variant] = {}


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	runtime.bridge.serve("switch_wall", _switch)
	runtime.bridge.serve("move_scenery", _aim)
	runtime.frame_began.connect(_move)


func _switch(id: String, is_solid: bool) -> void:
	var wall := _find(id)
	if wall != null:
		wall.set(&"solid", is_solid)


func _aim(ids: PackedStringArray, places: Array) -> void:
	for index in ids.size():
		_places.get_or_add(ids[index], places[index])
		_goals[ids[index]] = places[index]


# A third of the way in each frame, so that a lift carries what stands on it.
func _move(frame: int) -> void:
	for id in _goals:
		var mover := _find(id)
		if mover != null:
			mover.set(&"global_position", lerp(_places[id], _goals[id], (frame + 1.0) / _Runtime.FRAMES_IN_TURN))
	if frame == _Runtime.FRAMES_IN_TURN - 1:
		_places.merge(_goals, true)
		_goals.clear()


func _find(id: String) -> Node:
	if not _nodes.has(id) and is_instance_valid(_runtime.level):
		_nodes[id] = TickhallLevel.find(_runtime.level, id)
	return _nodes[id] if is_instance_valid(_nodes.get(id)) else null
