extends Node
## Finds the traps, lifts and named walls in the scene tree, and shows them as the room has them.

const _Geometry := preload("geometry.gd")
const _Lifts := preload("lifts.gd")
const _Space := preload("space.gd")
const _Track := preload("track.gd")

## Null in a level that has none.
var lifts: _Lifts

var _space: _Space
var _lifts_are_physical: bool
var _track_by_id: Dictionary[String, _Track] = {}
var _door_by_id: Dictionary[String, int] = {}
# Nodes go by instance id, as they may be freed at any time.
var _drawn: Dictionary[int, _Track] = {}
var _physical: Dictionary[int, _Track] = {}
var _doors: Dictionary[int, int] = {}


## Godot's physics carries a reported player, so there [param lifts_are_physical].
func _init(geometry: _Geometry, space: _Space, lifts_are_physical: bool) -> void:
	_space = space
	_lifts_are_physical = lifts_are_physical
	lifts = _Lifts.new(geometry, lifts_are_physical)
	if lifts.decks.is_empty():
		lifts = null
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


## Call it each frame, with the microseconds since the room's start.
func show_frame(usec: int) -> void:
	_move(_drawn, usec)
	if lifts != null and not _lifts_are_physical:
		lifts.shown_usec = usec
	for id: int in _doors.keys():
		var wall := instance_from_id(id) as TickhallWall
		if wall == null:
			_doors.erase(id)
		else:
			wall.solid = _space.is_solid(_doors[id], _Space.step_at(usec) + 1)


## Call it each physics frame.
func show_physics_frame(usec: int) -> void:
	_move(_physical, usec)
	if lifts != null:
		lifts.shown_usec = usec


func _adopt(node: Node) -> void:
	if not (node is TickhallWall or node is TickhallLift or node is TickhallTrap2D or node is TickhallTrap3D):
		return
	var id := TickhallLevel.id_of(node)
	if node is TickhallWall and id in _door_by_id:
		_doors[node.get_instance_id()] = _door_by_id[id]
	elif node is TickhallLift and _lifts_are_physical and id in _track_by_id:
		_physical[node.get_instance_id()] = _track_by_id[id]
	elif id in _track_by_id:
		# Both would hold the node back to the last physics frame.
		node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
		if node is TickhallLift:
			(node as TickhallLift).sync_to_physics = false
		_drawn[node.get_instance_id()] = _track_by_id[id]


func _move(nodes: Dictionary[int, _Track], usec: int) -> void:
	for id: int in nodes.keys():
		var node := instance_from_id(id) as Node
		if node == null or not node.is_inside_tree():
			nodes.erase(id)
			continue
		var track := nodes[id]
		track.place(usec)
		if node is Node2D:
			(node as Node2D).global_position = Vector2(track.x, track.y) / _Space.UNIT
		else:
			(node as Node3D).global_position = Vector3(track.x, track.y, track.z) / _Space.UNIT
