extends "res://tests/harness/driven.gd"
## Gives the add-on the server's side of each recording in the arguments, and prints what it read.

const Decoder := preload("res://addons/tickhall/play/decoder.gd")
const Geometry := preload("res://addons/tickhall/movement/geometry.gd")
const Inbox := preload("res://addons/tickhall/multiplayer/inbox.gd")
const Payload := preload("res://addons/tickhall/movement/payload.gd")
const Snapshot := preload("res://addons/tickhall/play/snapshot.gd")
const Wire := preload("res://addons/tickhall/play/wire.gd")

var _lines: PackedStringArray


func run(args: PackedStringArray) -> void:
	for path in args:
		_lines = []
		var decoders: Dictionary[String, Decoder] = {}
		for line in FileAccess.get_file_as_string(path).split("\n", false):
			var words := line.split(" ")
			if words[1] == "get":
				_read_geometry(Geometry.new(words[3].hex_decode()))
			elif words[1] == "<" and not words[2].begins_with("{"):
				if words[0] not in decoders:
					decoders[words[0]] = _new_decoder()
				var problem := decoders[words[0]].read(words[2].hex_decode())
				if not problem.is_empty():
					push_error("%s: %s" % [line, problem])
		emit("read", {"lines": _lines})


func _new_decoder() -> Decoder:
	var decoder := Decoder.new()
	decoder.said_goodbye.connect(func(code: String, message: String) -> void: _note("goodbye", [code, message]))
	decoder.welcomed.connect(func(start: int, received: int, details: Dictionary) -> void: _note("welcome", [start, received, details]))
	decoder.ponged.connect(func(id: int, arrived: int, held: int) -> void: _note("pong", [id, arrived, held]))
	decoder.acknowledged.connect(func(received: int) -> void: _note("ack", [received]))
	decoder.movement_read.connect(_read_movement)
	decoder.messaged.connect(_read_message)
	decoder.snapshot_read.connect(_read_snapshot)
	return decoder


func _read_movement(tick: int, payload: PackedByteArray) -> void:
	var rest := Payload.take_scripted(payload, func(kind: int, step: int, bytes: PackedByteArray) -> void:
		_note("scripted", [tick, kind, step, bytes.hex_encode()])
	)
	_note("move", [tick, Payload.items(rest)])


func _read_message(number: int, kind: int, request_id: int, called: String, body: PackedByteArray) -> void:
	if kind != Wire.Kind.PACKETS:
		_note("message", [number, kind, request_id, called, body.get_string_from_utf8() if kind == Wire.Kind.FAILURE else bytes_to_var(body)])
		return
	var inbox := Inbox.new()
	inbox.add_packets(body)
	while inbox.packet_count() > 0:
		_note("packet", [number, inbox.peek().sender, inbox.peek().mode, inbox.peek().channel, inbox.take_packet()])


func _read_snapshot(snapshot: Snapshot) -> void:
	for i in snapshot.trajectories.size():
		_note("line", [snapshot.tick, snapshot.trajectories[i].id, snapshot.places[i], snapshot.velocities[i]])
	for change in snapshot.changes:
		_note("change", [
			snapshot.tick, change.type, change.trajectory.id, change.kind, change.name, change.value, change.place, change.velocity, change.angles,
		])


func _read_geometry(geometry: Geometry) -> void:
	_note("geometry", [geometry.tuning, geometry.doors, geometry.walls, geometry.shapes, geometry.grid, geometry.starts, geometry.entries])
	for track in geometry.tracks:
		track.place(1_250_000)
		_note("track", [track.id, track.x, track.y, track.z])


func _note(what: String, fields: Array) -> void:
	_lines.append(what + " " + _spell(fields))


# Godot's own way to print a float changes between its versions.
func _spell(value: Variant) -> String:
	match typeof(value):
		TYPE_FLOAT:
			return ("%.3f" % value).trim_suffix(".000")
		TYPE_VECTOR2:
			return _spell([value[0], value[1]])
		TYPE_VECTOR3:
			return _spell([value[0], value[1], value[2]])
		TYPE_COLOR:
			return _spell([value[0], value[1], value[2], value[3]])
		TYPE_DICTIONARY:
			var pairs: Dictionary = value
			return _spell(pairs.keys().map(func(key: Variant) -> String: return "%s=%s" % [key, _spell(pairs[key])]))
	if typeof(value) < TYPE_ARRAY:
		return str(value)
	var items: Array = type_convert(value, TYPE_ARRAY)
	return "[%s]" % " ".join(items.map(_spell))
