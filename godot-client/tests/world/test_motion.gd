extends "res://tests/harness/test_case.gd"
## How a copy rides a lift, and what is reported of a player whose time is scaled.

const Geometry := preload("res://addons/tickhall/movement/geometry.gd")
const Lifts := preload("res://addons/tickhall/movement/lifts.gd")
const Playhead := preload("res://addons/tickhall/play/playhead.gd")
const Reporter := preload("res://addons/tickhall/movement/reporter.gd")
const Rider := preload("res://addons/tickhall/world/rider.gd")
const Track := preload("res://addons/tickhall/movement/track.gd")

const UNIT := 1024
const FEET := Vector2(0, 8)
const RENDER_DELAY := 0.1

var _playhead := Playhead.new()
var _deck: Lifts._Deck
var _rider: Rider


func after_each() -> void:
	Engine.time_scale = 1.0


func test_a_rider_stays_on_its_spot_of_a_lift_that_goes_any_way() -> void:
	for way: Vector2 in [Vector2(0, -240), Vector2(240, 0), Vector2(170, 170)]:
		for lag: float in [0.0, 0.05, 0.15]:
			_open(way)
			var worst := Vector2.ZERO
			for frame: int in range(30, 600):
				var time := frame / 60.0
				var place := _spot(time - lag)
				var drawn := _draw_at(time, place, (place - _spot(time - lag - 1.0 / 60.0)) * 60.0)
				# Only a lift's first turn shows how far along it a rider is.
				var error := (drawn - _spot(time + RENDER_DELAY)).abs() * Vector2(frame > 160, frame > 45)
				worst = worst.max(error)
			check(worst.x < 3.0 and worst.y < 0.1, "%s, %s s behind: off by %s" % [way, lag, worst])
			check_eq(_rider.own_velocity, Vector3.ZERO, "a rider's own velocity")


func test_who_stands_on_the_ground_as_a_lift_passes_is_not_carried() -> void:
	for way: Vector2 in [Vector2(0, -240), Vector2(240, 0)]:
		_open(way)
		var place := _spot(1.0)
		var worst := 0.0
		for frame: int in 110:
			worst = maxf(worst, _draw_at(frame / 60.0, place, Vector2.ZERO).distance_to(place))
		check_eq(worst, 0.0, str(way))


func test_a_jump_from_a_rising_lift_never_sinks_into_it() -> void:
	_open(Vector2(0, -240))
	var heights := PackedFloat32Array()
	for frame: int in range(20, 100):
		var time := frame / 60.0
		var aloft := clampf(time - 0.7, 0.0, 0.6)
		var rise := Vector2(0, -300.0 * aloft + 500.0 * aloft * aloft)
		var velocity := Vector2(0, -120.0 + (-300.0 + 1000.0 * aloft if aloft > 0.0 and aloft < 0.6 else 0.0))
		heights.append(_spot(time + RENDER_DELAY).y - _draw_at(time, _spot(time - 0.05) + rise, velocity).y)
	heights = heights.slice(12)
	heights.sort()
	check_near(heights[0], 0.0, 0.1, "the lowest")
	check_near(heights[-1], 45.0, 3.0, "the highest")


func test_a_slowed_walk_is_reported_at_its_real_speed_and_its_stop_at_once() -> void:
	Engine.time_scale = 0.25
	var reporter := Reporter.new(2)
	var speeds := PackedFloat32Array()
	reporter.payload_ready.connect(func(bytes: PackedByteArray) -> void: speeds.append(bytes.decode_float(bytes.size() - 12)))
	for frame: int in 13:
		reporter.report(frame * 16_667, Vector3(frame, 0, 0), Vector3(240, 0, 0), Vector3.ZERO)
	reporter.report(13 * 16_667, Vector3(12, 0, 0), Vector3.ZERO, Vector3.ZERO)
	check_eq(speeds, PackedFloat32Array([60, 60, 60, 0]))


# The lift is 128 px wide, and takes two seconds each way.
func _open(way: Vector2) -> void:
	var geometry := Geometry.new(PackedByteArray())
	var points := [[0, 0, 0, 0], [way.x * UNIT, way.y * UNIT, 0, 2_000_000]]
	geometry.tracks.append(Track.new({"id": "Lift", "repeat": Track.Repeat.BACK_AND_FORTH, "head_start": 0, "running": true, "points": points}))
	geometry.walls = [0, 0, 128 * UNIT, 16 * UNIT, 0, -1]
	geometry.tuning = {"half_width": 8 * UNIT, "half_height": 8 * UNIT}
	_playhead.lifts = Lifts.new(geometry, false)
	_deck = _playhead.lifts.decks[0]
	var copy := Node2D.new()
	add_child(copy)
	_rider = Rider.new(copy, _playhead)


func _spot(time: float) -> Vector2:
	var corner := _deck.corner_at(roundi(time * 1e6))
	return Vector2(corner.x, corner.y) + Vector2(64, 0) - FEET


func _draw_at(time: float, place: Vector2, velocity: Vector2) -> Vector2:
	_playhead.tick = time * 20.0
	_playhead.lifts.shown_usec = roundi((time + RENDER_DELAY) * 1e6)
	var drawn := _rider.carry(Vector3(place.x, place.y, 0.0), Vector3(velocity.x, velocity.y, 0.0))
	return Vector2(drawn.x, drawn.y)
