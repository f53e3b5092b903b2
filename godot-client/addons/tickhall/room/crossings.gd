extends RefCounted
## Tells an area of a player who crossed it within one tick. Godot sees a body only where its last step left it.

# A trigger is often on no layer, where no query finds it.
const _LAYER := 1 << 31
const _SIGNALS: Array[StringName] = [&"body_entered", &"body_exited", &"area_entered", &"area_exited"]

## Whether any area listens.
var is_needed := false

var _new_areas := PackedInt64Array()
# By the instance id of a body, those of its own areas.
var _own_areas: Dictionary[int, Array] = {}
# The instance ids of the areas that each body, and each of its own areas, has touched in this tick.
var _touched: Dictionary[int, Dictionary] = {}
var _query_2d := PhysicsShapeQueryParameters2D.new()
var _query_3d := PhysicsShapeQueryParameters3D.new()


func _init(tree: SceneTree) -> void:
	tree.node_added.connect(_on_node_added)
	for query: RefCounted in [_query_2d, _query_3d]:
		query.set(&"collide_with_areas", true)
		query.set(&"collide_with_bodies", false)


## Call it before a tick's steps. By then, new areas have their connections.
func begin() -> void:
	for id in _new_areas:
		var area := instance_from_id(id)
		var listens := area != null and _SIGNALS.any(area.has_connections)
		is_needed = is_needed or listens
		if not listens or TickhallPlayer.of(area as Node) != null:
			continue
		if area is Area2D:
			PhysicsServer2D.area_set_collision_layer((area as Area2D).get_rid(), (area as Area2D).collision_layer | _LAYER)
		else:
			PhysicsServer3D.area_set_collision_layer((area as Area3D).get_rid(), (area as Area3D).collision_layer | _LAYER)
	_new_areas.clear()
	_own_areas.clear()


## Call it where a step has left a body that takes another in this tick.
func test(body: Node) -> void:
	if body.get_instance_id() not in _own_areas:
		_own_areas[body.get_instance_id()] = body.find_children("*", "Area2D" if body is Node2D else "Area3D", true, false)
	for part: Variant in [body] + _own_areas[body.get_instance_id()]:
		if not is_instance_valid(part):
			continue
		var node: Node = part
		for hit in _areas_at(node):
			var area: Node = hit.collider
			if not body.is_ancestor_of(area):
				var areas: Dictionary = _touched.get_or_add(node.get_instance_id(), {})
				areas[hit.collider_id] = true


## Emits the signals of entering and exiting for the touches that Godot has not seen, and will not.
func report() -> void:
	for part_id in _touched:
		var part := instance_from_id(part_id) as Node
		if part == null or not part.is_inside_tree():
			continue
		for hit in _areas_at(part):
			_touched[part_id].erase(hit.collider_id)
		for area_id: int in _touched[part_id]:
			_notify(area_id, part_id)
			_notify(part_id, area_id)
	_touched.clear()


# By id, since each handler may free either.
func _notify(watcher_id: int, passer_id: int) -> void:
	var watcher := instance_from_id(watcher_id)
	var passer := instance_from_id(passer_id)
	if not _is_area(watcher) or passer == null or not watcher.get(&"monitoring") or watcher.get(&"collision_mask") & passer.get(&"collision_layer") == 0:
		return
	var kind := "area" if _is_area(passer) else "body"
	if (kind == "body" or passer.get(&"monitorable")) and not watcher.call("overlaps_" + kind, passer):
		watcher.emit_signal(kind + "_entered", passer)
		if is_instance_valid(watcher) and is_instance_valid(passer):
			watcher.emit_signal(kind + "_exited", passer)


static func _is_area(node: Object) -> bool:
	return node is Area2D or node is Area3D


func _on_node_added(node: Node) -> void:
	if _is_area(node):
		_new_areas.append(node.get_instance_id())


func _areas_at(body: Node) -> Array[Dictionary]:
	var hits: Array[Dictionary] = []
	var mask: int = _LAYER | (body.get(&"collision_mask") if _is_area(body) else 0)
	_query_2d.collision_mask = mask
	_query_3d.collision_mask = mask
	if body is CollisionObject2D:
		var flat: CollisionObject2D = body
		for group in flat.get_shape_owners():
			for index in 0 if flat.is_shape_owner_disabled(group) else flat.shape_owner_get_shape_count(group):
				_query_2d.shape = flat.shape_owner_get_shape(group, index)
				_query_2d.transform = flat.global_transform * flat.shape_owner_get_transform(group)
				hits.append_array(flat.get_world_2d().direct_space_state.intersect_shape(_query_2d))
		return hits
	var solid: CollisionObject3D = body
	for group in solid.get_shape_owners():
		for index in 0 if solid.is_shape_owner_disabled(group) else solid.shape_owner_get_shape_count(group):
			_query_3d.shape = solid.shape_owner_get_shape(group, index)
			_query_3d.transform = solid.global_transform * solid.shape_owner_get_transform(group)
			hits.append_array(solid.get_world_3d().direct_space_state.intersect_shape(_query_3d))
	return hits
