extends RefCounted
## Some hitboxes, put where a shooter saw them. They are in a physics space of their own, so the game's is never disturbed.

const _Box := preload("box.gd")

const _WORLD_META := &"_tickhall_probe_world"

var _is_flat: bool
var _server: Object
var _space: Object
var _body: RID
# The hitbox of each of the body's shapes.
var _areas: Array[Node] = []


## [param poses] holds a global transform for each hitbox.
func _init(shooter: Node, poses: Dictionary[_Box, Transform3D]) -> void:
	_is_flat = shooter is Node2D
	_server = PhysicsServer2D as Object if _is_flat else PhysicsServer3D as Object
	var world := _own_world(shooter.get_tree().root)
	_body = _server.call(&"body_create")
	_server.call(&"body_set_mode", _body, PhysicsServer3D.BODY_MODE_STATIC)
	for box in poses:
		var shapes := box.shapes()
		for index in range(0, shapes.size(), 2):
			var shape: Resource = shapes[index]
			var placed: Transform3D = shapes[index + 1]
			_server.call(&"body_add_shape", _body, shape.get_rid(), _fitted(poses[box] * placed))
			_areas.append(box.area)
	_server.call(&"body_set_space", _body, world.get(&"space"))
	_space = world.get(&"direct_space_state")


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_server.call(&"free_rid", _body)


## Returns what a space's intersect_ray does, with a hitbox as the collider.
func intersect_ray(query: RefCounted) -> Dictionary:
	var hit: Dictionary = _space.call(&"intersect_ray", query)
	if not hit.is_empty():
		hit.collider = _areas[hit.shape]
	return hit


func overlapping(shape: Resource, placed: Transform3D) -> Array[Node]:
	var query: RefCounted = PhysicsShapeQueryParameters2D.new() as RefCounted if _is_flat else PhysicsShapeQueryParameters3D.new() as RefCounted
	query.set(&"shape", shape)
	query.set(&"transform", _fitted(placed))
	var found: Array[Node] = []
	for touch: Dictionary in _space.call(&"intersect_shape", query, _areas.size()):
		if _areas[touch.shape] not in found:
			found.append(_areas[touch.shape])
	return found


func _fitted(transform: Transform3D) -> Variant:
	if _is_flat:
		return _Box.narrowed(transform)
	return transform


# The root keeps it, so it goes before the physics server does.
func _own_world(root: Node) -> Resource:
	var key := _WORLD_META + ("_2d" if _is_flat else "_3d")
	if not root.has_meta(key):
		root.set_meta(key, World2D.new() as Resource if _is_flat else World3D.new() as Resource)
	return root.get_meta(key)
