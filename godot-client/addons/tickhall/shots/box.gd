extends RefCounted
## A hitbox of either dimension while it is in the tree: its size, and on the server its past poses.
## Its sums are all in 3D, where a 2D transform lies in the plane of x and y.

const _Listed := preload("../sync/listed.gd")

const GROUP := &"_tickhall_hitboxes"
## How many ticks of poses are kept. It is more than the rewind limit and the longest guess.
const HISTORY := 40

const _ENTITY_METAS: Array[StringName] = [&"tickhall_entity", &"_tickhall_entity_id"]

var area: Node
## On the server: the node of the entity that it moves with, or null.
var carrier: Node
## On the server: the first turn that has a pose, or -1.
var first_turn := -1

# For each turn, the global transforms of the carrier and of the area.
var _poses: Array = []
var _farthest := 0.0
var _radius := 0.0
var _measured_in := -1


static func all(tree: SceneTree) -> Array[Node]:
	return tree.get_nodes_in_group(GROUP)


## Returns the player, entity or character that [param node] is or belongs to, or null.
static func holder_of(node: Node) -> Node:
	while node != null and not (
		node is CharacterBody2D or node is CharacterBody3D or node.is_in_group(_Listed.SYNCED_GROUP) or _ENTITY_METAS.any(node.has_meta)
	):
		node = node.get_parent()
	return node


static func warnings_of(hitbox: Node) -> PackedStringArray:
	var above := hitbox.get_parent()
	while above != null and not (above is PhysicsBody2D or above is PhysicsBody3D):
		above = above.get_parent()
	if (above is RigidBody2D or above is RigidBody3D) and not above.get_children().any(func(child: Node) -> bool: return child is TickhallSync):
		return ["%s moves differently in each game, so shots at it cannot be judged. Add a TickhallSync to it." % above.name]
	return []


static func widened(transform: Variant) -> Transform3D:
	if transform is Transform3D:
		return transform
	var flat: Transform2D = transform
	return Transform3D(Vector3(flat.x.x, flat.x.y, 0.0), Vector3(flat.y.x, flat.y.y, 0.0), Vector3.BACK, Vector3(flat.origin.x, flat.origin.y, 0.0))


static func narrowed(transform: Transform3D) -> Transform2D:
	var basis := transform.basis
	return Transform2D(Vector2(basis.x.x, basis.x.y), Vector2(basis.y.x, basis.y.y), Vector2(transform.origin.x, transform.origin.y))


static func radius_of(shape: Resource, placed: Transform3D) -> float:
	if shape is Shape2D:
		var rect := (shape as Shape2D).get_rect()
		return _radius_around(placed * AABB(Vector3(rect.position.x, rect.position.y, 0.0), Vector3(rect.size.x, rect.size.y, 0.0)))
	return _radius_around(placed * (shape as Shape3D).get_debug_mesh().get_aabb())


static func _radius_around(box: AABB) -> float:
	return box.position.abs().max(box.end.abs()).length()


func _init(hitbox: Node) -> void:
	area = hitbox
	area.add_to_group(GROUP)


func pose() -> Transform3D:
	return widened(area.get(&"global_transform"))


## Returns the enabled shapes, each followed by its transform in the area.
func shapes() -> Array:
	var found := []
	for holder: int in area.call(&"get_shape_owners"):
		if not area.call(&"is_shape_owner_disabled", holder):
			for index: int in area.call(&"shape_owner_get_shape_count", holder):
				found.append(area.call(&"shape_owner_get_shape", holder, index))
				found.append(widened(area.call(&"shape_owner_get_transform", holder)))
	return found


## Returns how far its shapes reach from its origin.
func radius() -> float:
	if _measured_in != Engine.get_physics_frames():
		_measured_in = Engine.get_physics_frames()
		_radius = 0.0
		var scaled := Transform3D(pose().basis)
		var found := shapes()
		for index in range(0, found.size(), 2):
			var shape: Resource = found[index]
			var placed: Transform3D = found[index + 1]
			_radius = maxf(_radius, radius_of(shape, scaled * placed))
	return _radius


## Returns how far its shapes have ever reached from its carrier's origin.
func reach() -> float:
	return _farthest + radius()


func record(turn: int) -> void:
	if _poses.is_empty():
		_poses.resize(2 * HISTORY)
	var at := 2 * (turn % HISTORY)
	_poses[at] = carrier.get(&"global_transform")
	_poses[at + 1] = area.get(&"global_transform")
	if area is Node3D:
		_farthest = maxf(_farthest, (area as Node3D).global_position.distance_to((carrier as Node3D).global_position))
	else:
		_farthest = maxf(_farthest, (area as Node2D).global_position.distance_to((carrier as Node2D).global_position))


## Returns its pose between two turns, with its carrier at [param place].
func pose_at(turn: float, last_turn: int, place: Vector3) -> Transform3D:
	turn = clampf(turn, maxi(first_turn, last_turn - HISTORY + 1), last_turn)
	var before := 2 * (floori(turn) % HISTORY)
	var after := 2 * (ceili(turn) % HISTORY)
	var share := turn - floorf(turn)
	var outer_before := widened(_poses[before])
	var outer_after := widened(_poses[after])
	# A game turns the carrier and moves the part within it, so the two are blended apart.
	var inner := _blend(outer_before.affine_inverse() * widened(_poses[before + 1]), outer_after.affine_inverse() * widened(_poses[after + 1]), share)
	return Transform3D(_blend(outer_before, outer_after, share).basis, place) * inner


# A flip has no halfway.
static func _blend(from: Transform3D, to: Transform3D, share: float) -> Transform3D:
	return from.interpolate_with(to, share) if from != to and from.basis.determinant() * to.basis.determinant() > 0.0 else from
