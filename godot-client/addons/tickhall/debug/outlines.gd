## The outline of a body's collision shapes on the screen.

const _CORNERS: Array[Vector2] = [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]
# Each edge of an AABB, by the numbers of its endpoints.
const _EDGES: PackedInt32Array = [0, 1, 1, 3, 3, 2, 2, 0, 4, 5, 5, 7, 7, 6, 6, 4, 0, 4, 1, 5, 2, 6, 3, 7]


## Returns the two ends of each line of the boxes around the shapes, if the body were at [param transform].
static func of(body: Node, transform: Variant) -> PackedVector2Array:
	var ends := PackedVector2Array()
	for child in body.get_children():
		if child is CollisionShape2D and (child as CollisionShape2D).shape != null:
			var place: Transform2D = body.get_viewport().canvas_transform * transform * (child as Node2D).transform
			var box := (child as CollisionShape2D).shape.get_rect()
			for corner in 2 * _CORNERS.size():
				ends.append(place * (box.position + box.size * _CORNERS[((corner + 1) >> 1) % _CORNERS.size()]))
		elif child is CollisionShape3D and (child as CollisionShape3D).shape != null:
			var place: Transform3D = transform * (child as Node3D).transform
			ends += _of_box((child as CollisionShape3D).shape.get_debug_mesh().get_aabb(), place, body.get_viewport().get_camera_3d())
	return ends


static func _of_box(box: AABB, place: Transform3D, camera: Camera3D) -> PackedVector2Array:
	var ends := PackedVector2Array()
	for edge in range(0, 0 if camera == null else _EDGES.size(), 2):
		var from := place * box.get_endpoint(_EDGES[edge])
		var to := place * box.get_endpoint(_EDGES[edge + 1])
		if not camera.is_position_behind(from) and not camera.is_position_behind(to):
			ends.append_array([camera.unproject_position(from), camera.unproject_position(to)])
	return ends
