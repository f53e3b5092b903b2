extends Node
## Finds the traps, lifts and named walls in the scene tree, and shows them as the room has them.

## How a lift carries the player: not at all, as the add-on's own step does that, or by Godot's physics
## in each physics frame, or in each step of the player's script.
enum _Carrying { NONE, FRAMES, STEPS }

const _Geometry := preload("geometry.gd")
const _Lifts := preload("lifts.gd")
const _Payload := preload("payload.gd")
const _Space := preload("space.gd")
const _Track := preload("track.gd")
const _Vectors := preload("../vectors.gd")

## Null in a level where nothing follows a path.
var lifts: _Lifts

var _space: _Space
var _carrying: _Carrying
var _track_by_id: Dictionary[String, _Track] = {}
var _door_by_id: Dictionary[String, int] = {}
# Nodes go by instance id, as they may be freed at any time.
var _drawn: Dictionary[int, _Track] = {}
var _physical: Dictionary[int, _Track] = {}
var _stepped: Dictionary[int, _Track] = {}
var _doors: Dictionary[int, int] = {}


func _init(geometry: _Geometry, space: _Space, carrying: _Carrying) -> void:
	_space = space
	_carrying = carrying
	if not geometry.tracks.is_empty():
		lifts = _Lifts.new(geometry, carrying != _Carrying.NONE)
	for track: _Track in geometry.tracks:
		_track_by_id[track.id] = track
	for index: int in geometry.doors.size():
		_door_by_id[geometry.doors[index]["id"]] = index


func _ready() -> void:
	if _track_by_id.is_empty() and _door_by_id.is_empty():
		return
	get_tree().node_added.connect(_adopt)
	for node: Node in get_tree().root.find_children("*", "", true, false):
		_adopt(node)


## Takes a DOOR or RUN item of the server's, and returns whether it was one.
func obey(item: PackedInt64Array) -> bool:
	if item[0] == _Payload.Item.DOOR and item[1] >= 0 and item[1] < _space.timelines.size():
		_space.timelines[item[1]] = item.slice(2, 3) + item.slice(4)
		return true
	if item[0] == _Payload.Item.RUN and item[1] >= 0 and item[1] < _space.tracks.size():
		_space.tracks[item[1]].start = item[2]
		_space.tracks[item[1]].stop = item[3]
		return true
	return false


## Call it each frame, with the microseconds since the room's start.
func show_frame(usec: int) -> void:
	_move(_drawn, usec)
	if lifts != null and _carrying != _Carrying.FRAMES:
		lifts.shown_usec = usec
	for id: int in _doors.keys():
		var wall := instance_from_id(id)
		if wall == null:
			_doors.erase(id)
		else:
			wall.set(&"solid", _space.is_solid(_doors[id], _Space.step_at(usec) + 1))


## Call it each physics frame.
func show_physics_frame(usec: int) -> void:
	_move(_physical, usec)
	if lifts != null:
		lifts.shown_usec = usec


## Has the lifts and walls collide as they do in a step of a scripted level.
func show_step(number: int) -> void:
	for id: int in _doors:
		var wall := instance_from_id(id)
		if wall != null:
			wall.call(&"_collide", _space.is_solid(_doors[id], number))
	for id: int in _stepped:
		var lift := instance_from_id(id) as Node
		if lift == null or not lift.is_inside_tree():
			continue
		var before := _place_of(_stepped[id], _Space.time_of(number - 1))
		var at := _place_of(_stepped[id], _Space.time_of(number))
		lift.set(&"global_position", _Vectors.narrowed(at, lift is Node2D))
		lift.set(&"constant_linear_velocity", _Vectors.narrowed((at - before) * _Space.PER_SECOND, lift is Node2D))
		lift.call(&"force_update_transform")


func _adopt(node: Node) -> void:
	var is_wall := node is TickhallWall or node is TickhallWall3D
	var is_lift := node is TickhallLift or node is TickhallLift3D
	if not (is_wall or is_lift or node is TickhallTrap2D or node is TickhallTrap3D):
		return
	var id := TickhallLevel.id_of(node)
	if node is TickhallLift3D and id in _track_by_id:
		lifts.measure(node as Node3D, _track_by_id[id])
	if is_wall and id in _door_by_id:
		_doors[node.get_instance_id()] = _door_by_id[id]
	elif is_lift and _carrying == _Carrying.FRAMES and id in _track_by_id:
		_physical[node.get_instance_id()] = _track_by_id[id]
	elif id in _track_by_id:
		# Both would hold the node back to the last physics frame.
		node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
		if is_lift:
			node.set(&"sync_to_physics", false)
			# Syncing left the global transform stale, and Godot tells physics of no move until it is read.
			node.call(&"get_global_transform")
		_drawn[node.get_instance_id()] = _track_by_id[id]
		if is_lift and _carrying == _Carrying.STEPS:
			_stepped[node.get_instance_id()] = _track_by_id[id]
			_make_static(node)


# Only a static body is where it is put at once. A kinematic one gets there in the next physics frame.
static func _make_static(lift: Node) -> void:
	if lift is TickhallLift:
		PhysicsServer2D.body_set_mode((lift as TickhallLift).get_rid(), PhysicsServer2D.BODY_MODE_STATIC)
	else:
		PhysicsServer3D.body_set_mode((lift as TickhallLift3D).get_rid(), PhysicsServer3D.BODY_MODE_STATIC)


static func _place_of(track: _Track, usec: int) -> Vector3:
	track.place(usec)
	return Vector3(track.x, track.y, track.z) / _Space.UNIT


func _move(nodes: Dictionary[int, _Track], usec: int) -> void:
	for id: int in nodes.keys():
		var node := instance_from_id(id) as Node
		if node == null or not node.is_inside_tree():
			nodes.erase(id)
			continue
		node.set(&"global_position", _Vectors.narrowed(_place_of(nodes[id], usec), node is Node2D))
