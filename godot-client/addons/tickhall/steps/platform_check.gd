extends RefCounted
## Finds a platform or a door that a script or a tween moves, which a level's export cannot see.

const _Nodes := preload("../export/nodes.gd")

const _PROBLEM := "%s moves in a way that cannot be replayed, so players who touch it are left behind or corrected. %s"
# What is put somewhere once or twice is no platform.
const _MOVES_OF_A_PLATFORM := 3
const _REACH_2D := 4.0
const _REACH_3D := 0.1

# What the body touched at the last look, by instance id.
var _touched: Dictionary[int, _Touched] = {}


## Returns what to say of the things that move while [param body] touches them. Call it in each physics frame.
func problems_at(body: Node) -> PackedStringArray:
	var problems := PackedStringArray()
	var before := _touched
	_touched = {}
	for collision in _collisions_of(body):
		var collider: Object = null if collision == null else collision.call(&"get_collider")
		var node := collider as Node
		if node == null or not node.is_inside_tree() or _Nodes.is_free_body(node) or node is TickhallLift or node is TickhallLift3D:
			continue
		var touched: _Touched = before.get(node.get_instance_id(), _Touched.new())
		_touched[node.get_instance_id()] = touched
		if touched.count_moves(node.get(&"global_transform")) == _MOVES_OF_A_PLATFORM:
			problems.append(_PROBLEM % [node.get_path(), _advice_for(node)])
	return problems


static func _advice_for(node: Node) -> String:
	if node is TickhallWall or node is TickhallWall3D:
		return "Move only its sprite or mesh."
	var holder := node.get_parent()
	while holder != null:
		if holder is TickhallLift or holder is TickhallLift3D:
			return "To carry players, give its shapes to the lift %s itself." % holder.name
		holder = holder.get_parent()
	var suffix := "" if node is Node2D else "3D"
	return "Use a TickhallLift%s for a platform, or a TickhallWall%s for a door." % [suffix, suffix]


static func _collisions_of(body: Node) -> Array[RefCounted]:
	# A body that only snaps to its floor reports no collision with it.
	var down: Variant = body.get(&"up_direction") * -(_REACH_2D if body is Node2D else _REACH_3D)
	var collisions: Array[RefCounted] = [body.call(&"move_and_collide", down, true)]
	for index: int in body.call(&"get_slide_collision_count"):
		collisions.append(body.call(&"get_slide_collision", index))
	return collisions


class _Touched:
	var _transform: Variant
	var _moves := 0

	func count_moves(transform: Variant) -> int:
		if _transform != null and transform != _transform:
			_moves += 1
		_transform = transform
		return _moves
