extends "res://tests/harness/driven.gd"
## The player's game in match_test.go. It plays on simulated time, and at each of the server's ticks
## trades payloads with it. It needs --fixed-fps.

const Hands := preload("hands.gd")
const Mover := preload("res://addons/tickhall/movement/mover.gd")

var _mover := Mover.new()
var _hands := Hands.new()
var _body: Node
var _now := 0
var _frames := 0
var _stalled := 0
var _clock_rate := 1.0
var _incoming: Array = []
var _outgoing: Array = []
var _corrections: Array = []
var _drawn: Array = []


class Last:
	extends Node
	signal drawn

	func _init() -> void:
		process_priority = 1000

	func _process(_delta: float) -> void:
		drawn.emit()


func run(args: PackedStringArray) -> void:
	var details: Dictionary = JSON.parse_string(args[0].hex_decode().get_string_from_utf8())
	Engine.physics_ticks_per_second = details.physics
	var start: int = details.start
	var joined_at: int = details.time
	_now = joined_at
	var clock := TickhallClock.new(func() -> int: return start + joined_at + roundi((_now - joined_at) * _clock_rate))
	var last := await _load_scene(str(details.scene))
	root.add_child(_mover)
	var started := await _mover.start(details, start, str(details.url), clock)
	assert(started.ok, started.message)
	_take_player()
	await last.drawn
	clock.is_ready = true
	while true:
		var turn: Dictionary = JSON.parse_string(OS.read_string_from_stdin(1 << 20))
		_incoming.append_array(turn.packets)
		var answer: Variant = null if turn.call == null else callv("_do_" + turn.call[0], turn.call.slice(1))
		while _now < turn.until:
			_frames += 1
			_now = joined_at + _stalled + roundi(_frames * 1e6 / details.fps)
			while not _incoming.is_empty() and _incoming[0].time <= _now:
				_mover.receive(str(_incoming.pop_front().hex).hex_decode())
			await last.drawn
			_drawn.append(_parts(_body.global_position))
		emit("played", {"packets": _outgoing, "corrections": _corrections, "drawn": _drawn, "answer": answer})
		_outgoing = []
		_corrections = []
		_drawn = []


# A level's scene has run for some frames by the time its game has joined.
func _load_scene(path: String) -> Last:
	var scene: Node = load(path).instantiate()
	scene.get_node("World").free()
	root.add_child(scene)
	_body = scene.get_node("Player")
	_body.process_mode = Node.PROCESS_MODE_DISABLED
	var last := Last.new()
	root.add_child(last)
	for _frame in 3:
		await physics_frame
	return last


func _take_player() -> void:
	_body.process_mode = Node.PROCESS_MODE_INHERIT
	_mover.driver.prediction.steer(_body)
	_mover.driver.prediction.stepper.is_taken = true
	_mover.driver.prediction.mispredicted.connect(func(error: float, cause: String) -> void: _corrections.append({"error": error, "cause": cause}))
	_mover.payload_ready.connect(func(bytes: PackedByteArray) -> void: _outgoing.append({"time": _now, "hex": bytes.hex_encode()}))
	_hands.body = _body
	root.add_child(_hands)


func _parts(vector: Variant) -> Dictionary:
	return {"X": vector.x, "Y": vector.y, "Z": vector.z if vector is Vector3 else 0.0}


func _do_hold(actions: Array) -> void:
	_hands.is_roaming = false
	_hands.hold(actions)


func _do_tap(action: String) -> void:
	Input.action_press(action)
	Input.action_release(action)


func _do_tap_in_hitch(action: String, until: float) -> void:
	_stalled += int(until) - _now
	_now = int(until)
	_do_tap(action)


func _do_turn(pixels: float) -> void:
	_hands.turn(Vector2(pixels, pixels / 4.0))


func _do_roam() -> void:
	_hands.is_roaming = true


func _do_hands() -> Dictionary:
	return {"presses": _hands.presses, "late": _hands.late_presses, "travelled": _hands.travelled}


func _do_get(path: String, property: String) -> Variant:
	return _body.get_node(path).get_indexed(property)


func _do_set(values: Dictionary) -> void:
	for property: String in values:
		_body.set(property, values[property])


func _do_slide(path: String, property: String, by: float) -> void:
	create_tween().tween_property(_body.get_node(path), property, by, 0.5).as_relative()


func _do_nudge(path: String) -> void:
	_body.get_node(path).position.x += 0.01


func _do_clock(rate: float) -> void:
	_clock_rate = rate


func _do_type(is_typing: bool) -> void:
	if is_typing:
		var field := LineEdit.new()
		root.add_child(field)
		field.grab_focus()
	else:
		root.gui_release_focus()


# Times replays of the last steps in the next physics frame, and prints the median.
func _do_time_replays(steps: int) -> void:
	physics_frame.connect(func() -> void:
		var history: RefCounted = _mover.driver.prediction._history
		var from: int = history.head - steps
		if from % 6 != 0:
			_do_time_replays.call_deferred(steps)
			return
		var truth: Array = history.record_of(from)
		var times := []
		for _round in 21:
			var began := Time.get_ticks_usec()
			history.replay(from, truth)
			times.append(Time.get_ticks_usec() - began)
		times.sort()
		emit("timed", {"usec": times[10]}), CONNECT_ONE_SHOT)
