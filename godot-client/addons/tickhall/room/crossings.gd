extends RefCounted
## Tells an area of a player who crossed it within one tick. Godot sees a body only where its last step left it.

# A trigger is often on no layer, where no query finds it.
const _LAYER := 1 << 31

## Whether any area listens for bodies.
var is_needed := false

var _new_areas := PackedInt64Array()
# The instance ids of the areas that each body has touched in this tick.
var _touched: Dictionary[int, Dictionary] = {}
var _query_2d := PhysicsShapeQueryParameters2D.new()
var _query_3d := PhysicsShapeQueryParameters3D.new()


func _init(tree: SceneTree) -> void:
	tree.node_added.connect(_on_node_added)
	for query: RefCounted in [_query_2d, _query_3d]:
		query.set(&"collide_with_areas", true)
		query.set(&"collide_with_bodies", false)
		query.set(&"collision_mask", _LAYER)


## Call it before a tick's steps. By then, new areas have their connections.
func begin() -> void:
	for id in _new_areas:
		var area := instance_from_id(id)
		if area == null or not (area.has_connections(&"body_entered") or area.has_connections(&"body_exited")):
			continue
		is_needed = true
		if area is Area2D:
			PhysicsServer2D.area_set_collision_layer((area as Area2D).get_rid(), (area as Area2D).collision_layer | _LAYER)
		else:
			PhysicsServer3D.area_set_collision_layer((area as Area3D).get_rid(), (area as Area3D).collision_layer | _LAYER)
	_new_areas.clear()


## Call it where a step has left a body that takes another in this tick.
func test(body: Node) -> void:
	for hit in _areas_at(body):
		var areas: Dictionary = _touched.get_or_add(body.get_instance_id(), {})
		areas[hit.collider_id] = true


## Emits body_entered and body_exited for the touches that Godot has not seen, and will not.
func report() -> void:
	for body_id in _touched:
		var body := instance_from_id(body_id) as Node
		if body == null or not body.is_inside_tree():
			continue
		for hit in _areas_at(body):
			_touched[body_id].erase(hit.collider_id)
		for area_id: int in _touched[body_id]:
			var area := instance_from_id(area_id)
			if area != null and area.get(&"monitoring") and area.get(&"collision_mask") & body.get(&"collision_layer") != 0 and not area.call(&"overlaps_body", body):
				area.emit_signal(&"body_entered", body)
				if is_instance_valid(area):
					area.emit_signal(&"body_exited", body)
	_touched.clear()


func _on_node_added(node: Node) -> void:
	if (node is Area2D or node is Area3D) and TickhallPlayer.of(node) == null:
		_new_areas.append(node.get_instance_id())


func _areas_at(body: Node) -> Array[Dictionary]:
	var hits: Array[Dictionary] = []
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
