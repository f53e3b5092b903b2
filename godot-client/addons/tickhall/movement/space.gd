extends RefCounted
## The player's box among a room's walls. It mirrors internal/simulation/step/space.go, bit for bit.
##
## Vector2 is a float and Vector2i has 32 bits, so points are pairs of ints, and
## results that have several parts are left in members.

@warning_ignore_start("integer_division")

const _Geometry := preload("geometry.gd")
const _Track := preload("track.gd")

const UNIT := 1024
const PER_SECOND := 60
const MAX_SPEED := 128 * UNIT
const NORMAL_ONE := 1 << 20
const WHOLE := 1 << 16
const SKIN := 64

const _NEAR_SIZE := 6
const _FAR := 1 << 62

var tracks: Array[_Track]
## For each door: 1 if it is solid at first, then each step at which it flips.
var timelines: Array[PackedInt64Array] = []
## The step whose doors and lifts count.
var number := 0

# Where the last sweep met a wall.
var _share := 0
var _normal_x := 0
var _normal_y := 0
var _lift := 0
var _part := 0
# How far the last lift that was asked about moves in this step.
var _carried_x := 0
var _carried_y := 0

var _half_width: int
var _half_height: int
var _walls: PackedInt32Array
var _shapes: PackedInt32Array
var _starts: PackedInt32Array
var _entries: PackedInt32Array
var _grid: PackedInt64Array
# For each gathered wall: its index, shape, part, low corner and slack.
var _near := PackedInt64Array()
var _near_end := 0


func _init(geometry: _Geometry) -> void:
	tracks = geometry.tracks
	for door: Dictionary in geometry.doors:
		timelines.append(PackedInt64Array([1 if door["solid"] else 0]))
	_half_width = geometry.tuning["half_width"] - SKIN
	_half_height = geometry.tuning["half_height"] - SKIN
	_walls = geometry.walls
	_shapes = geometry.shapes
	_starts = geometry.starts
	_entries = geometry.entries
	_grid = geometry.grid


## Returns when a step ends, in microseconds since the room's start.
static func time_of(step: int) -> int:
	return step * 1_000_000 / PER_SECOND


## Returns the last step that has ended by a time since the room's start.
static func step_at(usec: int) -> int:
	return ((usec + 1) * PER_SECOND - 1) / 1_000_000


func is_solid(door: int, step: int) -> bool:
	var timeline := timelines[door]
	var solid := timeline[0] != 0
	for i: int in range(1, timeline.size()):
		solid = solid != (timeline[i] <= step)
	return solid


func _measure_lift(part: int) -> void:
	var track := tracks[-part - 1]
	track.place(time_of(number - 1))
	_carried_x = -track.x
	_carried_y = -track.y
	track.place(time_of(number))
	_carried_x += track.x
	_carried_y += track.y
	if absi(_carried_x) + absi(_carried_y) > MAX_SPEED:
		_carried_x = 0
		_carried_y = 0


# Notes the walls within reach, and returns whether a door or a lift is among them.
func _gather(x: int, y: int, reach: int) -> bool:
	var low_x := x - _half_width - reach
	var low_y := y - _half_height - reach
	var high_x := x + _half_width + reach
	var high_y := y + _half_height + reach
	var size := _grid[2]
	var columns := _grid[3]
	var first_column := clampi((low_x - _grid[0]) / size, 0, columns - 1)
	var last_column := clampi((high_x - _grid[0]) / size, 0, columns - 1)
	var last_row := clampi((high_y - _grid[1]) / size, 0, _grid[4] - 1)
	var walls := _walls
	var changing := false
	_near_end = 0
	for row: int in range(clampi((low_y - _grid[1]) / size, 0, _grid[4] - 1), last_row + 1):
		for entry: int in range(_starts[row * columns + first_column], _starts[row * columns + last_column + 1]):
			var wall := _entries[entry] * 6
			var part := walls[wall + 5]
			var offset_x := 0
			var offset_y := 0
			if part < 0:
				var track := tracks[-part - 1]
				track.place(time_of(number))
				offset_x = track.x - track.xs[0]
				offset_y = track.y - track.ys[0]
			if walls[wall + 1] + offset_y > high_y or walls[wall + 3] + offset_y < low_y:
				continue
			if walls[wall] + offset_x > high_x or walls[wall + 2] + offset_x < low_x:
				continue
			if part <= 0 or is_solid(part - 1, number):
				_note(wall, part, offset_x, offset_y)
				changing = changing or part != 0
	return changing


func _note(wall: int, part: int, offset_x: int, offset_y: int) -> void:
	var near := _near
	var end := _near_end
	for i: int in range(0, end, _NEAR_SIZE):
		if near[i] == wall:
			return
	if end == near.size():
		near.resize(end + _NEAR_SIZE)
	near[end] = wall
	near[end + 1] = _walls[wall + 4]
	near[end + 2] = part
	near[end + 3] = _walls[wall] + offset_x
	near[end + 4] = _walls[wall + 1] + offset_y
	near[end + 5] = SKIN
	if part < 0:
		_measure_lift(part)
		near[end + 5] += absi(_carried_x) + absi(_carried_y)
	_near_end = end + _NEAR_SIZE


# Returns whether the box is more than depth into a gathered wall that is not one-way.
func _inside(x: int, y: int, depth: int) -> bool:
	var shapes := _shapes
	for i: int in range(0, _near_end, _NEAR_SIZE):
		var shape := _near[i + 1]
		var within := shapes[shape + 1] == 0 and shapes[shape + 2] == 0
		var plane := shape + 3
		while within and plane < shape + 3 + shapes[shape] * 3:
			var nx := shapes[plane]
			var ny := shapes[plane + 1]
			var grown := (shapes[plane + 2] - depth) * NORMAL_ONE + absi(nx) * _half_width + absi(ny) * _half_height
			within = nx * (x - _near[i + 3]) + ny * (y - _near[i + 4]) < grown
			plane += 3
		if within:
			return true
	return false


# Finds the first gathered wall in the way of a move. It is one function, as calls are what costs most.
func _sweep(x: int, y: int, move_x: int, move_y: int, fixed_only: bool) -> bool:
	var shapes := _shapes
	var near := _near
	var earliest := _FAR
	for i: int in range(0, _near_end, _NEAR_SIZE):
		if fixed_only and near[i + 2] != 0:
			continue
		var shape := near[i + 1]
		var from_x := x - near[i + 3]
		var from_y := y - near[i + 4]
		var enter := -1
		var second := -1
		var leave := WHOLE
		var face := 0
		var face_gap := -_FAR
		for plane: int in range(shape + 3, shape + 3 + shapes[shape] * 3, 3):
			var nx := shapes[plane]
			var ny := shapes[plane + 1]
			var gap := nx * from_x + ny * from_y - shapes[plane + 2] * NORMAL_ONE - absi(nx) * _half_width - absi(ny) * _half_height
			var change := nx * move_x + ny * move_y
			if gap < 0:
				if enter < 0 and gap > face_gap:
					face = plane
					face_gap = gap
				if gap + change > 0:
					leave = mini(leave, -gap * WHOLE / change)
			elif gap + change >= 0:
				leave = -1
				break
			else:
				var crossing := gap * WHOLE / -change
				second = maxi(second, mini(enter, crossing))
				if crossing > enter:
					enter = crossing
					face = plane
					face_gap = gap
		if enter >= leave or face_gap < -near[i + 5] * NORMAL_ONE or enter * 2 * WHOLE + second >= earliest:
			continue
		var face_x := shapes[face]
		var face_y := shapes[face + 1]
		var approach := -face_x * move_x - face_y * move_y
		var up_x := shapes[shape + 1]
		var up_y := shapes[shape + 2]
		if approach <= 0 or ((up_x != 0 or up_y != 0) and face_x * up_x + face_y * up_y < NORMAL_ONE * NORMAL_ONE / 4):
			continue
		earliest = enter * 2 * WHOLE + second
		_share = maxi(face_gap - SKIN * NORMAL_ONE, 0) * WHOLE / approach
		_lift = maxi(SKIN * NORMAL_ONE - face_gap, 0) / NORMAL_ONE
		_normal_x = face_x
		_normal_y = face_y
		_part = near[i + 2]
	return earliest != _FAR
