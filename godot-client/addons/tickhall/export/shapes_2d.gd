@tool
## Turns the collision shapes of 2D nodes into the level file's convex shapes.

const _Fixed := preload("fixed.gd")
const _Nodes := preload("nodes.gd")
const _Warnings := preload("warnings.gd")

## How far, in pixels, the outline of a stretched circle may be from its curve.
const _OVAL_TOLERANCE := 0.01

var _bounds: Rect2
var _warnings: _Warnings


func _init(bounds: Rect2, warnings: _Warnings) -> void:
	_bounds = bounds
	_warnings = warnings


## Returns the shapes of a body or an area, in global coordinates.
func of(body: CollisionObject2D) -> Array[Dictionary]:
	var shapes: Array[Dictionary] = []
	for holder in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder):
			continue
		var node := body.shape_owner_get_owner(holder) as Node
		if body.shape_owner_get_shape_count(holder) == 0:
			_warnings.add(node, "it has no shape, or a polygon that crosses itself, and is left out; draw it again")
		var place := _Nodes.transform_2d(body) * body.shape_owner_get_transform(holder)
		var one_way := body is PhysicsBody2D and body.is_shape_owner_one_way_collision_enabled(holder)
		for i in body.shape_owner_get_shape_count(holder):
			for shape in _convert(body.shape_owner_get_shape(holder, i), place, node):
				shapes.append(with_collision(shape, body.collision_layer, place.y if one_way else Vector2.ZERO))
	return shapes


## Returns one shape around [param points], or none if they have no size.
static func polygon(points: PackedVector2Array) -> Array[Dictionary]:
	var outline := _Fixed.hull(points)
	if outline.is_empty():
		return []
	return [{"points": outline}]


static func with_collision(shape: Dictionary, layer: int, one_way: Vector2) -> Dictionary:
	if layer != 1:
		shape.layer = layer
	if one_way != Vector2.ZERO:
		shape.one_way = _Fixed.points_2d([one_way.normalized()])
	return shape


func _convert(shape: Shape2D, place: Transform2D, node: Node) -> Array[Dictionary]:
	if shape is RectangleShape2D:
		return polygon(place * _corners(shape.get_rect()))
	if shape is ConvexPolygonShape2D:
		return polygon(place * (shape as ConvexPolygonShape2D).points)
	if shape is SegmentShape2D:
		var segment := shape as SegmentShape2D
		return polygon([place * segment.a, place * segment.b])
	if shape is CircleShape2D:
		return _round((shape as CircleShape2D).radius, 0.0, place)
	if shape is CapsuleShape2D:
		var capsule := shape as CapsuleShape2D
		return _round(capsule.radius, capsule.height / 2.0 - capsule.radius, place)
	if shape is WorldBoundaryShape2D:
		return _half_plane(shape as WorldBoundaryShape2D, place)
	if shape is SeparationRayShape2D:
		_warnings.add(node, "a separation ray becomes a thin wall, which does not push along its length")
		return polygon([place.origin, place * Vector2(0.0, (shape as SeparationRayShape2D).length)])
	var segments: Array[Dictionary] = []
	if shape is ConcavePolygonShape2D:
		var ends := place * (shape as ConcavePolygonShape2D).segments
		for i in range(1, ends.size(), 2):
			segments.append_array(polygon([ends[i - 1], ends[i]]))
	else:
		_warnings.add(node, "a %s is left out; use one of the engine's shapes" % shape.get_class())
	return segments


static func _round(radius: float, half_spine: float, place: Transform2D) -> Array[Dictionary]:
	var widest := radius * maxf(place.x.length(), place.y.length())
	if _Fixed.length(widest) == 0:
		return []
	if place.is_conformal():
		var spine := _Fixed.hull([place * Vector2(0.0, -half_spine), place * Vector2(0.0, half_spine)])
		return [{"points": _Fixed.points_2d([place.origin]) if spine.is_empty() else spine, "radius": _Fixed.length(widest)}]
	# Skew can stretch a circle up to 1.5 times as far as either axis does.
	var per_half := clampi(ceili(PI / sqrt(8.0 * _OVAL_TOLERANCE / (widest * 1.5))), 4, 256)
	var points := PackedVector2Array()
	for i in per_half + 1:
		var point := Vector2.from_angle(PI * i / per_half) * radius + Vector2(0.0, half_spine)
		points.append_array([point, -point])
	return polygon(place * points)


# An endless shape is cut off a little outside the level's bounds.
func _half_plane(shape: WorldBoundaryShape2D, place: Transform2D) -> Array[Dictionary]:
	var inverse := place.affine_inverse()
	var corners := _corners(_bounds.grow(64.0))
	var kept := PackedVector2Array()
	for i in corners.size():
		var from := shape.normal.dot(inverse * corners[i - 1]) - shape.distance
		var to := shape.normal.dot(inverse * corners[i]) - shape.distance
		if to <= 0.0:
			kept.append(corners[i])
		if from * to < 0.0:
			kept.append(corners[i - 1].lerp(corners[i], from / (from - to)))
	return polygon(kept)


static func _corners(rect: Rect2) -> PackedVector2Array:
	return [rect.position, Vector2(rect.end.x, rect.position.y), rect.end, Vector2(rect.position.x, rect.end.y)]
