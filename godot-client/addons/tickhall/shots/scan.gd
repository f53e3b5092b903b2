extends RefCounted
## One shot's question to the hitboxes, in either dimension. Its answers are Dictionaries as those of intersect_ray.

const _Box := preload("box.gd")
const _Probe := preload("probe.gd")
const _Vectors := preload("../vectors.gd")
const _Walls := preload("walls.gd")

const _SERVER_FEATURE := "hitboxes.gd"

var _shooter: Node
var _own: Node
var _wall_mask: int
var _render_time: float


func _init(shooter: Node, wall_mask: int, render_time: float) -> void:
	_shooter = shooter
	_own = _Box.holder_of(shooter)
	if _own == null:
		_own = shooter
	_wall_mask = wall_mask
	_render_time = render_time


## Returns the first hitbox or wall on a ray, or nothing.
func intersect_ray(from: Variant, to: Variant) -> Dictionary:
	var start := _Vectors.widened(from)
	var end := _Vectors.widened(to)
	if not _can_ask(start + end) or start == end:
		return {}
	var wall := _first_wall(from, to)
	if not wall.is_empty():
		to = wall.position
		end = _Vectors.widened(to)
	var poses := _poses_near(start, end, 0.0)
	var hit := {} if poses.is_empty() or start == end else _Probe.new(_shooter, poses).intersect_ray(_Walls.ray(from, to))
	return wall if hit.is_empty() else hit


## Returns, for each target in a shape, its nearest hitbox that no wall hides from [param from]. The nearest comes first.
func intersect_shape(from: Variant, shape: Resource, transform: Variant) -> Array[Dictionary]:
	var hits: Array[Dictionary] = []
	var start := _Vectors.widened(from)
	var placed := _Box.widened(transform)
	if shape == null or not placed.is_finite() or not _can_ask(start):
		return hits
	var poses := _poses_near(placed.origin, placed.origin, _Box.radius_of(shape, Transform3D(placed.basis)))
	if poses.is_empty():
		return hits
	for area in _Probe.new(_shooter, poses).overlapping(shape, placed):
		var box: _Box = area.get(&"_box")
		var own_shape: Transform3D = box.shapes()[1]
		var centre := (poses[box] * own_shape).origin
		var to: Variant = _Vectors.narrowed(centre, from is Vector2)
		if centre == start or _first_wall(from, to).is_empty():
			var normal: Variant = _Vectors.narrowed(centre.direction_to(start), from is Vector2)
			hits.append({"collider": area, "position": to, "normal": normal, "distance": start.distance_to(centre)})
	hits.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.distance < b.distance)
	var nearest: Dictionary[Node, Dictionary] = {}
	for hit in hits:
		var area: Node = hit.collider
		nearest.get_or_add(target_of(area), hit)
	hits.assign(nearest.values())
	return hits


## Fills in a TickhallHit2D or a TickhallHit3D.
func describe(hit: RefCounted, found: Dictionary) -> RefCounted:
	var collider: Node = found.collider if found.collider is Node else null
	var is_hitbox := collider != null and collider.is_in_group(_Box.GROUP)
	hit.set(&"position", found.position)
	hit.set(&"normal", found.normal)
	hit.set(&"hitbox", collider if is_hitbox else null)
	hit.set(&"target", target_of(collider) if is_hitbox else collider)
	hit.set(&"_shooter", _shooter)
	return hit


static func target_of(hitbox: Node) -> Node:
	var holder := _Box.holder_of(hitbox)
	return holder if holder != null else hitbox.get_parent()


static func hurt(target: Node, amount: int, by: Node) -> void:
	if TickhallRoom.this_room != null and is_instance_valid(target):
		TickhallRoom.this_room.hurt(target, amount, by if is_instance_valid(by) else null)


# A point may come from a client, so one that is not finite just hits nothing.
func _can_ask(point: Vector3) -> bool:
	if _shooter == null or not _shooter.is_inside_tree():
		push_error("Tickhall: a shot needs a shooter that is in the scene tree. Pass the player's body, or the node that fires.")
		return false
	return point.is_finite()


func _first_wall(from: Variant, to: Variant) -> Dictionary:
	return _Walls.first(_shooter, _Walls.ray(from, to, _wall_mask), _is_wall)


# What has hitboxes is hit by those alone, since its body is not where the shooter saw it.
func _is_wall(body: Object) -> bool:
	var holder := _Box.holder_of(body as Node)
	if body == _own or holder == _own or holder is CharacterBody2D or holder is CharacterBody3D:
		return false
	return holder == null or not _Box.all(_shooter.get_tree()).any(holder.is_ancestor_of)


# Returns the pose of each hitbox that may come within a margin of a segment.
func _poses_near(from: Vector3, to: Vector3, margin: float) -> Dictionary[_Box, Transform3D]:
	var is_near := func(centre: Vector3, radius: float) -> bool:
		return Geometry3D.get_closest_point_to_segment(centre, from, to).distance_to(centre) <= radius + margin
	var is_flat := _shooter is Node2D
	var viewport := _shooter.get_viewport()
	var boxes: Array[_Box] = []
	for area in _Box.all(_shooter.get_tree()):
		if (area is Node2D) == is_flat and area.can_process() and area.get_viewport() == viewport and not _own.is_ancestor_of(area):
			boxes.append(area.get(&"_box"))
	var poses: Dictionary[_Box, Transform3D] = {}
	if TickhallRoom.this_room != null:
		boxes = TickhallRoom.this_room._runtime.features[_SERVER_FEATURE].call(&"rewind", _shooter, _render_time, boxes, is_near, poses)
	for box in boxes:
		var pose := box.pose()
		if is_near.call(pose.origin, box.radius()):
			poses[box] = pose
	return poses
