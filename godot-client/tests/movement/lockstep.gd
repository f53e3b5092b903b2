extends "res://tests/harness/driven.gd"
## The client of gameserver/internal/motion/match_test.go. It plays a demo scene on simulated time,
## and at each of the server's ticks trades payloads with it. It needs --fixed-fps.

const Mover := preload("res://addons/tickhall/movement/mover.gd")
const SimulatedLink := preload("res://tests/harness/simulated_link.gd")

const START_USEC := 1_800_000_000_000_000

var _mover := Mover.new()
var _movement := _mover.movement
var _scene: Node
var _body: Node
var _is_reported: bool
var _now := 0
var _incoming: Array = []
var _outgoing: Array = []
var _corrections := 0
var _clock: TickhallClock
# Without these, the clock is perfect.
var _pings: SimulatedLink
var _pongs: SimulatedLink


## Calls back after every other node has had its physics frame, or its frame.
class Last:
	extends Node
	signal stepped
	signal drawn

	func _init() -> void:
		process_priority = 1000
		process_physics_priority = 1000

	func _physics_process(_delta: float) -> void:
		stepped.emit()

	func _process(_delta: float) -> void:
		drawn.emit()


func run(args: PackedStringArray) -> void:
	var details: Dictionary = JSON.parse_string(args[0].hex_decode().get_string_from_utf8())
	var joined_at: int = details["time"]
	var fps: int = details["fps"]
	_now = joined_at
	_is_reported = details["mode"] == "reported"
	Engine.physics_ticks_per_second = details["physics"]
	if details["clock"]:
		_pings = SimulatedLink.new(str(details["clock"]), 1)
		_pongs = SimulatedLink.new(str(details["clock"]), 2)
	_clock = TickhallClock.new(func() -> int: return _now if _pings != null else START_USEC + _now)
	root.add_child(_mover)
	var started := await _mover.start(details, START_USEC, str(details["url"]), _clock)
	assert(started.ok, started.message)
	var last := _load_scene(str(details["scene"]))
	await last.drawn
	_clock.is_ready = _pings == null
	var count := 0
	while true:
		var turn: Dictionary = JSON.parse_string(OS.read_string_from_stdin(65536))
		var packets: Array = turn["packets"]
		_incoming.append_array(packets)
		var input: Dictionary = turn["input"]
		_press(input)
		var frames := []
		while _now < turn["until"]:
			count += 1
			_now = joined_at + roundi(count * 1e6 / fps)
			_deliver()
			await last.drawn
			frames.append(_frame())
		emit("played", {"packets": _outgoing, "frames": frames})
		_outgoing = []


func _load_scene(path: String) -> Last:
	_scene = (load(path) as PackedScene).instantiate()
	_scene.get_node("World").free()
	_scene.get_node("Hud").free()
	root.add_child(_scene)
	_body = _scene.get_node("Player")
	var last := Last.new()
	root.add_child(last)
	last.stepped.connect(_drive)
	_movement.corrected.connect(_obey)
	_mover.payload_ready.connect(func(bytes: PackedByteArray) -> void: _outgoing.append({"time": _now, "hex": bytes.hex_encode()}))
	return last


func _sample_clock() -> void:
	for sample: Array in _pongs.receive(_now):
		_clock.callv(&"_add_sample", sample + [_now])
	if _clock._take_due_sample():
		var arrived := _pings.arrival(_now)
		var answered := arrived + hash(_now) % 33_000
		_pongs.send(answered, [_now, START_USEC + arrived, START_USEC + answered])


func _deliver() -> void:
	if _pings != null:
		_sample_clock()
	while not _incoming.is_empty() and _incoming[0]["time"] <= _now:
		_mover.receive(str(_incoming.pop_front()["hex"]).hex_decode())


func _press(input: Dictionary) -> void:
	var held := {
		&"ui_left": input["X"] < 0, &"ui_right": input["X"] > 0,
		&"ui_up": input["Y"] < 0, &"ui_down": input["Y"] > 0, &"ui_accept": input["Jump"],
	}
	for action: StringName in held:
		if not held[action]:
			Input.action_release(action)
		elif not Input.is_action_pressed(action):
			Input.action_press(action)


func _drive() -> void:
	if not _is_reported:
		_mover.move(Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down"), Input.is_action_pressed(&"ui_accept"))
	elif _movement.has_position:
		_mover.report(_body.get(&"global_position"), _body.get(&"velocity"), _body.get(&"rotation"))


func _obey(position: Variant, velocity: Variant, limit: String) -> void:
	_body.set(&"global_position", position)
	_body.set(&"velocity", velocity)
	if limit == "bounds":
		# Falling off the world is honest, and this is how it ends.
		_corrections += 1
		_movement.respawn()


func _frame() -> Dictionary:
	var error := maxf(_mover.last_error, 1e-6) if _movement.corrections > _corrections else 0.0
	_corrections = _movement.corrections
	var door := _scene.get_node_or_null("Door") as TickhallWall
	return {
		"time": _now, "position": _parts(_movement.position), "error": error, "ready": _clock.is_ready,
		"saw": _parts(_scene.get_node("Saw").get(&"global_position")), "door": door != null and door.solid,
	}


func _parts(vector: Variant) -> Array:
	return [vector[0], vector[1], vector[2] if vector is Vector3 else 0.0]
