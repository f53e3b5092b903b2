extends "slide.gd"
## Moves the player by one input. It mirrors step.go and platformer.go of internal/simulation/step, bit for bit.

@warning_ignore_start("integer_division")

## The places in a state, which are in the order of the wire.
enum Field { X, Y, VX, VY, PUSH_X, PUSH_Y, SPEED, JUMP_SPEED, COYOTE, BUFFER, AIR_JUMPS, FLOOR, FLAGS }
enum Flag { ON_FLOOR = 1, RISING = 2, JUMP_HELD = 4, FROZEN = 8 }

## Named at join, and refused by a server whose step differs.
const VERSION := 1
const FULL_TILT := 127

const _TILT_SCALE := 256
const _FLOOR_SNAP := 2 * UNIT

var _platformer: bool
var _offset_x: int
var _offset_y: int
var _acceleration: int
var _friction: int
var _air_acceleration: int
var _air_friction: int
var _gravity: int
var _max_fall: int
var _air_jumps: int
var _coyote_steps: int
var _buffer_steps: int
var _jump_cut: int
var _slope: int

var _on_floor := false
var _floor := 0


func _init(geometry: _Geometry) -> void:
	super(geometry)
	var tuning := geometry.tuning
	_platformer = tuning["platformer"]
	_offset_x = tuning["offset_x"]
	_offset_y = tuning["offset_y"]
	_acceleration = tuning["acceleration"]
	_friction = tuning["friction"]
	_air_acceleration = tuning["air_acceleration"]
	_air_friction = tuning["air_friction"]
	_gravity = tuning["gravity"]
	_max_fall = tuning["max_fall"]
	_air_jumps = tuning["air_jumps"]
	_coyote_steps = tuning["coyote_steps"]
	_buffer_steps = tuning["buffer_steps"]
	_jump_cut = tuning["jump_cut"]
	_slope = tuning["slope"]


## Returns the state after the step [param step], in which the player holds [param input].
func take(before: PackedInt64Array, input: Vector3i, step: int) -> PackedInt64Array:
	var state := before.duplicate()
	if state[Field.FLAGS] & Flag.FROZEN:
		input = Vector3i.ZERO
	number = step
	_x = state[Field.X] + _offset_x
	_y = state[Field.Y] + _offset_y
	_vx = state[Field.VX]
	_vy = state[Field.VY]
	if _platformer:
		_run_and_jump(state, input.x, input.z != 0)
	else:
		_walk(state, input.x, input.y)
	state[Field.X] = _x - _offset_x
	state[Field.Y] = _y - _offset_y
	state[Field.VX] = _vx
	state[Field.VY] = _vy
	state[Field.PUSH_X] = state[Field.PUSH_X] * 7 / 8
	state[Field.PUSH_Y] = state[Field.PUSH_Y] * 7 / 8
	return state


func _walk(state: PackedInt64Array, tilt_x: int, tilt_y: int) -> void:
	var length := maxi(int(sqrt((tilt_x * tilt_x + tilt_y * tilt_y) * _TILT_SCALE * _TILT_SCALE)), FULL_TILT * _TILT_SCALE)
	var change_x := tilt_x * state[Field.SPEED] * _TILT_SCALE / length - _vx
	var change_y := tilt_y * state[Field.SPEED] * _TILT_SCALE / length - _vy
	var rate := _friction if tilt_x == 0 and tilt_y == 0 else _acceleration
	var size := int(sqrt(change_x * change_x + change_y * change_y))
	if size > rate:
		change_x = change_x * rate / size
		change_y = change_y * rate / size
	_vx += change_x
	_vy += change_y
	var move_x := _vx + state[Field.PUSH_X]
	var move_y := _vy + state[Field.PUSH_Y]
	_prepare(absi(move_x) + absi(move_y) + UNIT)
	_slide(move_x, move_y, true)


func _run_and_jump(state: PackedInt64Array, tilt: int, held: bool) -> void:
	_on_floor = state[Field.FLAGS] & Flag.ON_FLOOR != 0
	_floor = state[Field.FLOOR]
	if _floor < 0:
		_measure_lift(_floor)
		var ride_x := _carried_x
		var ride_y := _carried_y
		_gather(_x, _y, absi(ride_x) + absi(ride_y) + UNIT)
		_slide(ride_x, ride_y, false)
	var rate := _acceleration if _on_floor else _air_acceleration
	if tilt == 0:
		rate = _friction if _on_floor else _air_friction
	_vx += clampi(tilt * state[Field.SPEED] / FULL_TILT - _vx, -rate, rate)
	var flags := _jump(state, held)
	_move(_vx + state[Field.PUSH_X])
	state[Field.FLOOR] = _floor
	state[Field.FLAGS] = flags | (Flag.ON_FLOOR if _on_floor else 0)


# Returns the new flags, but for ON_FLOOR.
func _jump(state: PackedInt64Array, held: bool) -> int:
	var flags := state[Field.FLAGS]
	var pressed := held and flags & Flag.JUMP_HELD == 0
	var rising := flags & Flag.RISING != 0
	var coyote := maxi(state[Field.COYOTE] - 1, 0)
	var buffer := _buffer_steps + 1 if pressed else maxi(state[Field.BUFFER] - 1, 0)
	if _on_floor:
		coyote = _coyote_steps + 1
		state[Field.AIR_JUMPS] = _air_jumps
	if (buffer > 0 and coyote > 0) or (pressed and state[Field.AIR_JUMPS] > 0):
		if coyote == 0:
			state[Field.AIR_JUMPS] -= 1
		_vy = -state[Field.JUMP_SPEED]
		coyote = 0
		buffer = 0
		_on_floor = false
		_floor = 0
		rising = true
	if _vy >= 0:
		rising = false
	elif rising and not held:
		_vy = _vy * _jump_cut / UNIT
		rising = false
	state[Field.COYOTE] = coyote
	state[Field.BUFFER] = buffer
	return flags & Flag.FROZEN | (Flag.RISING if rising else 0) | (Flag.JUMP_HELD if held else 0)


func _move(across: int) -> void:
	var rise := absi(across) * _slope / UNIT
	_prepare(absi(across) + 2 * rise + absi(_vy) + _gravity + 2 * _FLOOR_SNAP)
	if _on_floor:
		var height := _y
		_travel(across, 0)
		var down := maxi(height - _y, 0) + rise + _FLOOR_SNAP
		if _sweep(_x, _y, 0, down, false) and _met_floor():
			_floor = mini(_part, 0)
			_y += down * _share / WHOLE
			return
		_on_floor = false
		_floor = 0
		across = 0
	_vy = mini(_vy + _gravity, _max_fall)
	_travel(across, _vy)


func _met_floor() -> bool:
	return _normal_y < 0 and absi(_normal_x) * UNIT <= -_normal_y * _slope


func _travel(move_x: int, move_y: int) -> void:
	var was_floor_met := false
	var previous := Vector2i.ZERO
	var from_left := Vector2i.ZERO
	var from_right := Vector2i.ZERO
	for _attempt: int in _MAX_SLIDES:
		if (move_x == 0 and move_y == 0) or not _approach(move_x, move_y):
			return
		move_x -= _made_x
		move_y -= _made_y
		var into := (move_x * _normal_x + move_y * _normal_y) / NORMAL_ONE
		var slid_x := move_x - _normal_x * into / NORMAL_ONE
		var slid_y := move_y - _normal_y * into / NORMAL_ONE
		if _met_floor():
			move_y = -move_x * _normal_x / _normal_y
			was_floor_met = true
			if _vy >= 0:
				_vy = 0
				_on_floor = true
				_floor = mini(_part, 0)
		elif _on_floor and _normal_y > 0 and not was_floor_met:
			move_x = slid_x
			move_y = slid_y
		elif _on_floor:
			move_x = 0
			move_y = 0
			_vx = 0
		elif _normal_y < 0 and slid_y < mini(move_y, 0):
			move_x = 0
			_vx = 0
		elif previous.x * _normal_x + previous.y * _normal_y < 0 and previous.x * slid_x + previous.y * slid_y < 0:
			move_x = 0
			move_y = 0
			_vx = 0
			_vy = 0
		else:
			move_x = slid_x
			move_y = slid_y
			_clip_velocity()
		previous = Vector2i(_normal_x, _normal_y)
		if _normal_x > 0:
			from_left = previous
		elif _normal_x < 0:
			from_right = previous
		if not _on_floor and _vy >= 0 and from_right.y * from_left.x < from_left.y * from_right.x:
			_vx = 0
			_vy = 0
			_on_floor = true
			return
		move_x += _normal_x * _lift / NORMAL_ONE
		move_y += _normal_y * _lift / NORMAL_ONE
