extends RefCounted
## Where the top of each of a level's lifts is at any time.
##
## Places are in pixels with y down, also in 3D, so that one set of sums serves both dimensions.

const _Geometry := preload("geometry.gd")
const _Space := preload("space.gd")
const _Track := preload("track.gd")

const _WALL_SIZE := 6
const _PIXELS_OF_METRES := Vector3(32.0, -32.0, 32.0)

var decks: Array[_Deck] = []
## The time at which the lifts are drawn, in microseconds since the room's start.
var shown_usec := 0
## The level's box for a player, from the player's position.
var body: AABB
## Whether a player's own collision shapes stand on a lift, and not [member body].
var are_physical: bool


## Returns what a position in the dimension of [param node] is multiplied by.
static func scale_of(node: Node) -> Vector3:
	return _PIXELS_OF_METRES if node is Node3D else Vector3.ONE


## Returns the box around a body's collision shapes, from its position.
static func box_of(node: Node) -> AABB:
	var box := AABB()
	var is_body := node is CollisionObject2D or node is CollisionObject3D
	for group: int in node.call(&"get_shape_owners") if is_body else PackedInt32Array():
		for index: int in 0 if node.call(&"is_shape_owner_disabled", group) else node.call(&"shape_owner_get_shape_count", group):
			var part := _flat_box(node as CollisionObject2D, group, index) if node is Node2D else _solid_box(node as CollisionObject3D, group, index)
			box = box.merge(part) if box.has_volume() else part
	return box


static func _flat_box(node: CollisionObject2D, group: int, index: int) -> AABB:
	return _widened(node.shape_owner_get_transform(group).scaled(node.global_scale.abs()) * node.shape_owner_get_shape(group, index).get_rect())


static func _solid_box(node: CollisionObject3D, group: int, index: int) -> AABB:
	var placed := Transform3D(node.global_basis.scaled(_PIXELS_OF_METRES)) * node.shape_owner_get_transform(group)
	return placed * node.shape_owner_get_shape(group, index).get_debug_mesh().get_aabb()


static func _widened(rect: Rect2) -> AABB:
	return AABB(Vector3(rect.position.x, rect.position.y, 0.0), Vector3(rect.size.x, rect.size.y, 1.0))


func _init(geometry: _Geometry, physical: bool) -> void:
	are_physical = physical
	var sizes := PackedFloat32Array(["half_width", "half_height", "offset_x", "offset_y"].map(
		func(key: String) -> float: return geometry.tuning.get(key, 0.0)
	))
	var half := Vector2(sizes[0], sizes[1]) / _Space.UNIT
	body = _widened(Rect2(Vector2(sizes[2], sizes[3]) / _Space.UNIT - half, half * 2.0))
	var walls := geometry.walls
	for wall: int in range(0, 0 if geometry.tracks.is_empty() else walls.size(), _WALL_SIZE):
		if walls[wall + 5] < 0:
			var track := geometry.tracks[-walls[wall + 5] - 1]
			var corner := Vector2(walls[wall] - track.xs[0], walls[wall + 1] - track.ys[0])
			decks.append(_Deck.new(track, _widened(Rect2(corner / _Space.UNIT, Vector2(walls[wall + 2] - walls[wall], 0.0) / _Space.UNIT)), Vector3.ONE))


## A 3D level's geometry has no walls, so its lifts are measured in the scene.
func measure(lift: Node3D, track: _Track) -> void:
	decks.assign(decks.filter(func(deck: _Deck) -> bool: return deck.track != track))
	decks.append(_Deck.new(track, box_of(lift), _PIXELS_OF_METRES))


class _Deck:
	var track: _Track
	## Of the top, so its y is zero.
	var size: Vector3
	## Holds every place of the top.
	var reach: AABB

	var _from_track: Vector3
	var _scale: Vector3

	func _init(path: _Track, box: AABB, scale: Vector3) -> void:
		track = path
		size = box.size * Vector3(1.0, 0.0, 1.0)
		_from_track = box.position
		_scale = scale / _Space.UNIT
		for index: int in track.xs.size():
			var top := AABB(_from_track + Vector3(track.xs[index], track.ys[index], track.zs[index]) * _scale, size)
			reach = top if index == 0 else reach.merge(top)

	## Returns the top's lowest corner.
	func corner_at(usec: int) -> Vector3:
		track.place(usec)
		return _from_track + Vector3(track.x, track.y, track.z) * _scale
