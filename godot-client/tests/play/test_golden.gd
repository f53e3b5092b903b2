extends "res://tests/harness/test_case.gd"
## The add-on against the bytes that the Go codec is tested with.

const Decoder := preload("res://addons/tickhall/play/decoder.gd")
const Timeline := preload("res://addons/tickhall/play/timeline.gd")
const Wire := preload("res://addons/tickhall/play/wire.gd")

var _golden: Dictionary = JSON.parse_string(
	FileAccess.get_file_as_string("res://tests/golden/wire.json")
)


func test_client_records_are_written_as_the_golden_bytes() -> void:
	for record: Dictionary in _golden["client"]:
		check_eq(_encode(record).hex_encode(), record["hex"], str(record["type"]))


func test_server_records_are_read_from_the_golden_bytes() -> void:
	for record: Dictionary in _golden["server"]:
		var decoder := Decoder.new()
		decoder.tick = 0
		var heard := []
		decoder.said_goodbye.connect(func(...fields: Array) -> void: heard.append(fields))
		decoder.ponged.connect(func(...fields: Array) -> void: heard.append(fields))
		decoder.acknowledged.connect(func(...fields: Array) -> void: heard.append(fields))
		decoder.resync_asked.connect(func() -> void: heard.append([]))
		decoder.messaged.connect(func(...fields: Array) -> void: heard.append(fields))
		check_eq(decoder.read(_bytes(record, "hex")), "", "problem")
		if record["type"] == "tick":
			check_eq(decoder.tick, _int(record, "tick"))
		else:
			check_eq(heard, [_fields(record)], str(record["type"]))


func test_sessions_give_the_golden_worlds() -> void:
	for session: Dictionary in _golden["sessions"]:
		var decoder := Decoder.new()
		var timeline := Timeline.new(decoder.world.playhead)
		var events := []
		var teleports := {}
		decoder.snapshot_read.connect(timeline.add)
		timeline.roster.event_played.connect(
			func(entity: TickhallEntity, event: String, value: Variant) -> void:
				events.append({"id": float(entity.id), "name": event, "value": _hex(value)})
		)
		timeline.roster.added.connect(_count_teleports.bind(teleports))
		for frame: Dictionary in session["frames"]:
			events.clear()
			check_eq(decoder.read(_bytes(frame, "hex")), "", "problem")
			check_eq(decoder.tick, _int(frame, "tick"), "tick")
			# These frames come with no lead, which a player would see blended.
			timeline.is_extrapolating = false
			timeline.advance(decoder.tick)
			check_eq(events, frame["events"], "events")
			var wanted: Array = frame["entities"]
			check_eq(timeline.roster.entities.size(), wanted.size(), "entities")
			for want: Dictionary in wanted:
				_check_entity(timeline.roster.entities[_int(want, "id")], want)
				check_eq(teleports[_int(want, "id")], _int(want, "teleports"), "teleports")


func test_what_a_later_server_may_add_is_passed_over() -> void:
	for later: Dictionary in _golden["later_server"]:
		var decoder := _two_frames_in()
		check_eq([decoder.read(_bytes(later, "hex")), decoder.tick], ["", 101], str(later["name"]))


func test_bad_frames_are_refused_and_change_nothing() -> void:
	for bad: Dictionary in _golden["bad_server"]:
		var decoder := _two_frames_in()
		var heard := []
		decoder.snapshot_read.connect(heard.append)
		decoder.messaged.connect(func(...fields: Array) -> void: heard.append(fields))
		check(not decoder.read(_bytes(bad, "hex")).is_empty(), "accepted: %s" % bad["name"])
		check_eq(heard, [], str(bad["name"]))


func test_a_frame_cut_anywhere_causes_no_script_error() -> void:
	var golden_frames: Array = _golden["sessions"][0]["frames"]
	var spawning: Dictionary = golden_frames[4]
	var whole := _bytes(spawning, "hex")
	var refused := 0
	for size: int in whole.size():
		refused += int(not _two_frames_in().read(whole.slice(0, size)).is_empty())
	# It holds three records, so two of the cuts fall between records.
	check_eq(refused, whole.size() - 2, "refusals")


func _two_frames_in() -> Decoder:
	var decoder := Decoder.new()
	var golden_frames: Array = _golden["sessions"][0]["frames"]
	for frame: Dictionary in golden_frames.slice(0, 2):
		decoder.read(_bytes(frame, "hex"))
	return decoder


func _count_teleports(entity: TickhallEntity, counts: Dictionary) -> void:
	var id := entity.id
	counts[id] = 0
	entity.teleported.connect(func() -> void: counts[id] += 1)


func _check_entity(entity: TickhallEntity, want: Dictionary) -> void:
	check_eq([entity.kind, entity.name], [want["kind"], want["name"]])
	var is_flat := entity.position is Vector2
	for axis: int in 2 if is_flat else 3:
		var got: float = entity.position[axis]
		var place: float = want["position"][axis]
		check_near(got, place, 1e-4, "position")
	for axis: int in [2] if is_flat else [0, 1, 2]:
		var got: float = entity.rotation if is_flat else entity.rotation[axis]
		var degrees: float = want["rotation"][axis]
		check_near(rad_to_deg(got), degrees, 1e-3, "rotation")
	var properties := {}
	for property: String in entity.props:
		properties[property] = _hex(entity.props[property])
	check_eq(properties, want["properties"], "properties")


func _encode(record: Dictionary) -> PackedByteArray:
	match record["type"]:
		"ticket":
			return Wire.ticket(str(record["secret"]), _int(record, "step_version"))
		"resume":
			return Wire.resume(str(record["secret"]), _int(record, "received"))
		"ping":
			return Wire.ping(_int(record, "id"), _int(record, "latency_ms"))
		"ack":
			return Wire.ack(_int(record, "tick"), _int(record, "received"))
		"move":
			return Wire.move(_bytes(record, "body"))
		"message":
			return (Wire.message as Callable).callv(_fields(record))
	return Wire.bare(Wire.Client.READY if record["type"] == "ready" else Wire.Client.LEAVE)


func _fields(record: Dictionary) -> Array:
	match record["type"]:
		"goodbye":
			return [record["name"], record["text"]]
		"pong":
			return [_int(record, "id"), str(record["arrived"]).to_int(), _int(record, "held")]
		"ack":
			return [_int(record, "received")]
		"message":
			return [
				_int(record, "number"), _int(record, "kind"), _int(record, "request_id"),
				record["name"], _bytes(record, "body"),
			]
	return []


func _int(record: Dictionary, key: String) -> int:
	return record[key]


func _bytes(record: Dictionary, key: String) -> PackedByteArray:
	return str(record[key]).hex_decode()


func _hex(value: Variant) -> String:
	return var_to_bytes(value).hex_encode()
