extends RefCounted
## Finds what has changed in the synced nodes, and tells the server in one batch for each turn.

const _Link := preload("link.gd")
const _Listed := preload("../sync/listed.gd")
const _Synced := preload("synced.gd")
const _Values := preload("values.gd")
const _Warnings := preload("../sync/warnings.gd")

const _TICK := 0.05
## Seconds between two values of a part that moves, as a TickhallLook expects them.
const _GLIDE_INTERVAL := 0.095
## A look costs far more to poll than a transform. So each is polled in one turn of a few: two, and one more for so many nodes.
const _LOOKS_FOR_A_TURN := 150
const _MOST_TURNS := 5

var _link: _Link
var _moved: Dictionary[_Synced, bool] = {}
var _with_properties: Dictionary[_Synced, bool] = {}
var _with_looks: Dictionary[_Synced, bool] = {}
# Those that have not been told of yet.
var _newcomers: Dictionary[_Synced, bool] = {}
var _public := _Batch.new()
var _private := _Batch.new()
var _had_motion := false
var _turns := 0
var _complaints: Dictionary[String, bool] = {}


func _init(link: _Link) -> void:
	_link = link


func add(synced: _Synced) -> void:
	_newcomers[synced] = true


func remove(synced: _Synced) -> void:
	for each: Dictionary in [_newcomers, _moved, _with_properties, _with_looks]:
		each.erase(synced)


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
	for synced in _with_properties:
		for listed in synced.listed:
			if is_instance_valid(listed.node):
				var value: Variant = listed.node.get_indexed(listed.property)
				if not is_same(value, listed.sent) and not _Synced.is_equal(value, listed.sent):
					_note_property(synced, listed, value)
	@warning_ignore("integer_division")
	var turns := mini(2 + _with_looks.size() / _LOOKS_FOR_A_TURN, _MOST_TURNS)
	for synced in _with_looks:
		if (synced.id + _turns) % turns == 0:
			_note_look(synced)
	_public.send(_link, false)
	_private.send(_link, true)


func _start(synced: _Synced) -> void:
	var sync := synced.sync
	for path: String in sync.properties + sync.private_properties:
		var listed := _Listed.new(synced.node, path)
		var problem := _Warnings.of_path(listed, sync.max_health > 0)
		listed.is_private = path in sync.private_properties
		if problem.is_empty():
			synced.listed.append(listed)
			_with_properties[synced] = true
		else:
			complain(synced, problem)
	if not synced.is_body:
		_moved[synced] = true
	if synced.capture != null:
		_with_looks[synced] = true
		_note_look(synced)


func _tell_motion() -> void:
	var ids := PackedInt64Array()
	var positions := PackedVector3Array()
	var rotations := PackedVector3Array()
	for synced in _moved:
		if synced.flat != null:
			var place := synced.flat.global_transform
			if place != synced.flat_place:
				synced.flat_place = place
				ids.append(synced.id)
				positions.append(Vector3(place.origin.x, place.origin.y, 0.0))
				rotations.append(Vector3(0.0, 0.0, place.get_rotation() if place.determinant() >= 0.0 else synced.heading()))
		elif synced.solid.global_transform != synced.solid_place:
			synced.solid_place = synced.solid.global_transform
			ids.append(synced.id)
			positions.append(synced.solid_place.origin)
			rotations.append(synced.solid.global_rotation)
	# An empty batch says that all have stopped.
	if _had_motion or not ids.is_empty():
		_link.tell("motion", [ids, positions, rotations])
	_had_motion = not ids.is_empty()


func _note_property(synced: _Synced, listed: _Listed, value: Variant) -> void:
	var problem := _Values.problem_in(value)
	if not problem.is_empty():
		complain(synced, '"%s" cannot be sent: its value%s. List plain data, such as a name, an id or a Dictionary.' % [listed.path, problem])
		return
	var bytes := var_to_bytes(value)
	# A container is changed in place, so it is compared with a copy.
	listed.sent = value if typeof(value) < TYPE_DICTIONARY else bytes_to_var(bytes)
	(_private if listed.is_private else _public).add(synced.id, listed.path, bytes)


func _note_look(synced: _Synced) -> void:
	synced.capture.poll()
	var news := synced.capture.take(_turns * _TICK, _GLIDE_INTERVAL)
	for key: String in news:
		_public.add(synced.id, TickhallLook._PREFIX + key, var_to_bytes(news[key]))


class _Batch:
	var _ids := PackedInt64Array()
	var _names := PackedStringArray()
	var _values: Array = []

	func add(id: int, name: String, bytes: PackedByteArray) -> void:
		_ids.append(id)
		_names.append(name)
		_values.append(bytes)

	func send(link: _Link, is_private: bool) -> void:
		if not _ids.is_empty():
			link.tell("properties", [_ids, _names, _values, is_private])
			_ids = PackedInt64Array()
			_names = PackedStringArray()
			_values = []
