extends "res://tests/harness/test_case.gd"

const Geometry := preload("res://addons/tickhall/movement/geometry.gd")
const Mover := preload("res://addons/tickhall/movement/mover.gd")

# TRAITS that freeze, then a PLACE at (1, 2); and a PUSH of (1, 0).
const FREEZE := "08000002" + "040204" + "8010802000"
const PUSH := "0680100000"

var _mover := Mover.new()
var _movement := _mover.movement
var _sent: Array[PackedByteArray] = []
var _corrections := []


func before_each() -> void:
	add_child(_mover)
	var geometry := Geometry.new(PackedByteArray())
	for key: String in "half_width half_height offset_x offset_y acceleration friction air_acceleration air_friction".split(" "):
		geometry.tuning[key] = 0
	for key: String in "platformer gravity max_fall air_jumps coyote_steps buffer_steps jump_cut slope".split(" "):
		geometry.tuning[key] = 0
	_mover._clock = TickhallClock.new()
	_mover._clock.is_ready = true
	_mover._reporter.payload_ready.connect(func(bytes: PackedByteArray) -> void: _sent.append(bytes))
	_movement.corrected.connect(func(at: Variant, moving: Variant, limit: String) -> void: _corrections.append([at, moving, limit]))
	_mover._begin(geometry)


func test_a_report_that_is_not_finite_or_of_the_wrong_type_is_named_and_not_sent() -> void:
	expect_error("needs a finite Vector2")
	_mover.report(Vector2(NAN, 0), Vector2.ZERO)
	_mover.report(Vector3.ONE, Vector3.ZERO)
	_mover.report(Vector2.ONE, "fast")
	check_eq(_sent.size(), 0)
	_mover.report(Vector2.ONE)
	check_eq(_sent.size(), 1)


func test_the_call_of_the_other_modes_is_named() -> void:
	expect_error("Call report() in place of move()")
	_mover.move(Vector2.RIGHT)


func test_a_frozen_player_is_held_with_no_round_trip() -> void:
	_mover.receive(FREEZE.hex_decode())
	_mover.report(Vector2(9, 9), Vector2.ONE)
	check_eq(_corrections, [[Vector2(1, 2), Vector2.ZERO, "frozen"], [Vector2(1, 2), Vector2.ZERO, "frozen"]])
	check_eq([_sent.size(), _movement.corrections], [0, 0])


func test_a_push_adds_to_the_reported_velocity() -> void:
	_mover.report(Vector2(9, 9), Vector2(0, 5))
	_mover.receive(PUSH.hex_decode())
	check_eq(_corrections, [[Vector2(9, 9), Vector2(1, 5), "push"]])
