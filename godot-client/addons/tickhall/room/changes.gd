extends RefCounted
## Finds what has changed in the synced nodes, and tells the server in one batch for each turn.

const _Glance := preload("../look/glance.gd")
const _Bridge := preload("bridge.gd")
const _Listed := preload("../sync/listed.gd")
const _Pose := preload("../look/pose_channels.gd")
const _Synced := preload("synced.gd")
const _Values := preload("values.gd")
const _Warnings := preload("../sync/warnings.gd")
const _WatchList := preload("watch_list.gd")

const _TICK := 0.05
## Seconds between two values of a part that moves, as a TickhallLook expects them.
const _GLIDE_INTERVAL := 0.095
## A look costs far more to poll than a transform. So each is polled in one turn of a few: two, and one more for so many nodes.
const _LOOKS_FOR_A_TURN := 150
const _MOST_TURNS := 5

var _bridge: _Bridge
# Each _Synced that moves, with its last transform and its id.
var _flats := _WatchList.new()
var _solids := _WatchList.new()
# Each _Listed, with what clients have and its property.
var _properties := _WatchList.new()
var _owners: Dictionary[_Listed, _Synced] = {}
# Each _Synced that has a look, with a glance if that is all it takes to see a change.
var _looks := _WatchList.new()
# Those that have not been told of yet.
var _newcomers: Dictionary[_Synced, bool] = {}
var _public := _Batch.new()
var _private := _Batch.new()
var _had_motion := false
var _turns := 0
var _complaints: Dictionary[String, bool] = {}


func _init(bridge: _Bridge) -> void:
	_bridge = bridge


func add(synced: _Synced) -> void:
	_newcomers[synced] = true


func remove(synced: _Synced) -> void:
	_newcomers.erase(synced)
	_unwatch(synced)


## Logs a problem once for each scene, however many are spawned.
func complain(synced: _Synced, problem: String) -> void:
	var scene := synced.node.scene_file_path
	var message := "The TickhallSync of %s: %s" % [scene if not scene.is_empty() else str(synced.node.name), problem]
	if not _complaints.has(message):
		_complaints[message] = true
		push_error(message)


func tell() -> void:
	_turns += 1
	for synced in _newcomers:
		_start(synced)
	_newcomers.clear()
	_tell_motion()
	_note_properties()
	_note_looks()
	_public.send(_bridge, false)
	_private.send(_bridge, true)


func _start(synced: _Synced) -> void:
	_unwatch(synced)
	var sync := synced.sync
	for path: String in sync.properties + sync.private_properties:
		var listed := _Listed.new(synced.node, path)
		var problem := _Warnings.of_path(listed, sync.max_health > 0)
		listed.is_private = path in sync.private_properties
		if problem.is_empty():
			synced.listed.append(listed)
			_owners[listed] = synced
			_properties.add(listed, listed.node, null, listed.property)
		else:
			complain(synced, problem)
	if not synced.is_body and synced.flat != null:
		_flats.add(synced, synced.node, Transform2D(0.0, Vector2.INF), synced.id)
	elif not synced.is_body:
		_solids.add(synced, synced.node, Transform3D(Basis.IDENTITY, Vector3.INF), synced.id)
	if synced.capture != null:
		_looks.add(synced, null, _note_look(synced))


func _unwatch(synced: _Synced) -> void:
	for list: _WatchList in [_flats, _solids, _looks]:
		list.erase(synced)
	for listed in synced.listed:
		_properties.erase(listed)
		_owners.erase(listed)
	synced.listed.clear()


func _tell_motion() -> void:
	var ids := PackedInt64Array()
	var positions := PackedVector3Array()
	var rotations := PackedVector3Array()
	var known := _flats.known
	var row := 0
	for flat: Node2D in _flats.nodes:
		var place := flat.get_global_transform()
		if place != known[row]:
			known[row] = place
			var id: int = _flats.details[row]
			ids.append(id)
			positions.append(Vector3(place.origin.x, place.origin.y, 0.0))
			var heading: float = place.get_rotation() if place.determinant() >= 0.0 else _Pose.heading(flat)
			rotations.append(Vector3(0.0, 0.0, heading))
		row += 1
	known = _solids.known
	row = 0
	for solid: Node3D in _solids.nodes:
		var place := solid.get_global_transform()
		if place != known[row]:
			known[row] = place
			var id: int = _solids.details[row]
			ids.append(id)
			positions.append(place.origin)
			rotations.append(solid.get_global_rotation())
		row += 1
	# An empty batch says that all have stopped.
	if _had_motion or not ids.is_empty():
		_bridge.tell("motion", [ids, positions, rotations])
	_had_motion = not ids.is_empty()


func _note_properties() -> void:
	var nodes := _properties.nodes
	var known := _properties.known
	var paths := _properties.details
	for row in nodes.size():
		if is_instance_valid(nodes[row]):
			var node: Node = nodes[row]
			var path: NodePath = paths[row]
			var value: Variant = node.get_indexed(path)
			if not is_same(value, known[row]) and not _Synced.is_equal(value, known[row]):
				_note_property(row, value)


func _note_property(row: int, value: Variant) -> void:
	var listed: _Listed = _properties.items[row]
	var synced := _owners[listed]
	var problem := _Values.problem_in(value)
	if not problem.is_empty():
		complain(synced, '"%s" cannot be sent: its value%s. List plain data, such as a name, an id or a Dictionary.' % [listed.path, problem])
		return
	var bytes := var_to_bytes(value)
	# A container is changed in place, so it is compared with a copy.
	_properties.known[row] = value if typeof(value) < TYPE_DICTIONARY else bytes_to_var(bytes)
	(_private if listed.is_private else _public).add(synced.id, listed.path, bytes)


func _note_looks() -> void:
	var glances := _looks.known
	@warning_ignore("integer_division")
	var turns := mini(2 + glances.size() / _LOOKS_FOR_A_TURN, _MOST_TURNS)
	for row in range(_turns % turns, glances.size(), turns):
		var glance: _Glance = glances[row]
		if glance == null or glance.has_changed():
			glances[row] = _note_look(_looks.items[row] as _Synced)


func _note_look(synced: _Synced) -> _Glance:
	synced.capture.poll()
	var news := synced.capture.take(_turns * _TICK, _GLIDE_INTERVAL)
	for key: String in news:
		_public.add(synced.id, TickhallLook._PREFIX + key, var_to_bytes(news[key]))
	return synced.capture.sufficient_glance()


class _Batch:
	var _ids := PackedInt64Array()
	var _names := PackedStringArray()
	var _values: Array = []

	func add(id: int, name: String, bytes: PackedByteArray) -> void:
		_ids.append(id)
		_names.append(name)
		_values.append(bytes)

	func send(bridge: _Bridge, is_private: bool) -> void:
		if not _ids.is_empty():
			bridge.tell("properties", [_ids, _names, _values, is_private])
			_ids = PackedInt64Array()
			_names = PackedStringArray()
			_values = []
