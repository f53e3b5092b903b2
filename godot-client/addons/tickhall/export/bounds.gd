@tool
## Finds the box around everything in a scene, with room to jump and fall.

const _Nodes := preload("nodes.gd")
const _Volumes := preload("volumes.gd")

const _MARGIN_2D := 1024.0
const _MARGIN_3D := 32.0


static func around_2d(nodes: Array[Node]) -> Rect2:
	var bounds := Rect2()
	for node in nodes:
		if node is Node2D or (node is Control and node.get_parent() is Node2D):
			bounds = bounds.merge(_Nodes.transform_2d(node as CanvasItem) * _own_rect(node))
	return Rect2(bounds.position.floor(), Vector2.ZERO).expand(bounds.end.ceil()).grow(_MARGIN_2D)


static func around_3d(nodes: Array[Node]) -> AABB:
	var bounds := AABB()
	for node in nodes:
		if node is Node3D:
			bounds = bounds.merge(_Nodes.transform_3d(node as Node3D) * _own_box(node))
	return AABB(bounds.position.floor(), Vector3.ZERO).expand(bounds.end.ceil()).grow(_MARGIN_3D)


static func _own_rect(node: Node) -> Rect2:
	var points := PackedVector2Array()
	if node is Sprite2D and (node as Sprite2D).texture != null:
		return (node as Sprite2D).get_rect()
	if node is Control:
		return Rect2(Vector2.ZERO, (node as Control).size)
	if node is CollisionShape2D:
		var shape := (node as CollisionShape2D).shape
		if shape is WorldBoundaryShape2D:
			points.append((shape as WorldBoundaryShape2D).normal * (shape as WorldBoundaryShape2D).distance)
		elif shape != null:
			return shape.get_rect()
	elif node is Polygon2D or node is CollisionPolygon2D:
		points = node.get(&"polygon")
	elif node is Path2D and (node as Path2D).curve != null:
		points = (node as Path2D).curve.tessellate()
	elif node is TileMapLayer and (node as TileMapLayer).tile_set != null:
		var layer := node as TileMapLayer
		var used := layer.get_used_rect()
		for x: int in [used.position.x - 1, used.end.x]:
			for y: int in [used.position.y - 1, used.end.y]:
				points.append(layer.map_to_local(Vector2i(x, y)))
	var rect := Rect2()
	for point in points:
		rect = rect.expand(point)
	return rect


# Out of the tree a CSG shape has no mesh yet, so its size comes from its properties.
static func _own_box(node: Node) -> AABB:
	var points := PackedVector3Array()
	var mesh: Variant = node.get(&"mesh")
	if mesh is Mesh:
		var drawn: Mesh = mesh
		return drawn.get_aabb()
	if node is CollisionShape3D and (node as CollisionShape3D).shape != null:
		return _Volumes.box_around((node as CollisionShape3D).shape)
	if node is CSGBox3D:
		points = [(node as CSGBox3D).size / 2.0, (node as CSGBox3D).size / -2.0]
	elif node is CSGPrimitive3D or node is CollisionPolygon3D:
		var reach := _reach(node)
		points = [Vector3.ONE * reach, Vector3.ONE * -reach]
	elif node is Path3D and (node as Path3D).curve != null:
		points = (node as Path3D).curve.tessellate()
	elif node is GridMap:
		for cell in (node as GridMap).get_used_cells():
			points.append((node as GridMap).map_to_local(cell))
	var box := AABB()
	for point in points:
		box = box.expand(point)
	return box


static func _reach(node: Node) -> float:
	var reach := 0.0
	for property: StringName in [&"radius", &"outer_radius", &"height", &"depth"]:
		if property in node:
			var length: float = node.get(property)
			reach = maxf(reach, length)
	if &"polygon" in node:
		for point: Vector2 in node.get(&"polygon"):
			reach = maxf(reach, point.length())
	return reach
