extends "space.gd"
## A box that slides along walls. It mirrors internal/simulation/step/slide.go, bit for bit.

@warning_ignore_start("integer_division")

const _MAX_SLIDES := 4
const _STUCK_DEPTH := 4
const _ESCAPE_STRIDE := 4 * UNIT
const _ESCAPE_STRIDES := 32
const _ESCAPE_WAYS: Array[Vector2i] = [Vector2i.UP, Vector2i.LEFT, Vector2i.RIGHT, Vector2i.DOWN]

# The box's centre, and its velocity in units a step.
var _x := 0
var _y := 0
var _vx := 0
var _vy := 0
# How far the last approach went.
var _made_x := 0
var _made_y := 0


# Moves the box up to the first wall in its way, and returns whether there was one.
func _approach(move_x: int, move_y: int) -> bool:
	if not _sweep(_x, _y, move_x, move_y, false):
		_x += move_x
		_y += move_y
		return false
	_made_x = move_x * _share / WHOLE
	_made_y = move_y * _share / WHOLE
	if (_made_x != 0 or _made_y != 0) and move_x != 0 and move_y != 0 and _sweep(_x, _y, _made_x, _made_y, false):
		_made_x = 0
		_made_y = 0
	_x += _made_x
	_y += _made_y
	return true


# With by_itself, the walls also take their toll of the velocity.
func _slide(wanted_x: int, wanted_y: int, by_itself: bool) -> void:
	var move_x := wanted_x
	var move_y := wanted_y
	for _attempt: int in _MAX_SLIDES:
		if (move_x == 0 and move_y == 0) or not _approach(move_x, move_y):
			return
		var into := ((move_x - _made_x) * _normal_x + (move_y - _made_y) * _normal_y) / NORMAL_ONE
		move_x -= _made_x + _normal_x * into / NORMAL_ONE
		move_y -= _made_y + _normal_y * into / NORMAL_ONE
		if by_itself:
			_clip_velocity()
		if move_x * wanted_x + move_y * wanted_y < 0:
			move_x = 0
			move_y = 0
			if by_itself:
				_vx = 0
				_vy = 0
		move_x += _normal_x * _lift / NORMAL_ONE
		move_y += _normal_y * _lift / NORMAL_ONE


func _clip_velocity() -> void:
	var into := (_vx * _normal_x + _vy * _normal_y) / NORMAL_ONE
	if into < 0:
		_vx -= _normal_x * into / NORMAL_ONE
		_vy -= _normal_y * into / NORMAL_ONE


# Gathers the walls within reach, after moving out of any door or lift that closed on the box.
func _prepare(reach: int) -> void:
	if _gather(_x, _y, reach) and _inside(_x, _y, _STUCK_DEPTH):
		_escape()
		_gather(_x, _y, reach)


func _escape() -> void:
	for distance: int in range(_ESCAPE_STRIDE, _ESCAPE_STRIDES * _ESCAPE_STRIDE + 1, _ESCAPE_STRIDE):
		_gather(_x, _y, distance)
		for way: Vector2i in _ESCAPE_WAYS:
			var made := distance
			if _sweep(_x, _y, way.x * distance, way.y * distance, true):
				made = distance * _share / WHOLE
			if _inside(_x + way.x * made, _y + way.y * made, 0):
				continue
			if _sweep(_x + way.x * made, _y + way.y * made, -way.x * _ESCAPE_STRIDE, -way.y * _ESCAPE_STRIDE, false):
				made -= _ESCAPE_STRIDE * _share / WHOLE
			_x += way.x * made
			_y += way.y * made
			return
