extends RefCounted
## Takes the player's steps by the clock, ahead of the server, and takes them again when it disagrees.
## Times are microseconds since the room's start.

signal payload_ready(bytes: PackedByteArray)
## The prediction was off by this much, in pixels.
signal mispredicted(error: Vector2)

const _Payload := preload("payload.gd")
const _Step := preload("step.gd")

const _HISTORY := 256
const _STEPS_PER_PAYLOAD := 3
const _STEPS_PER_PAYLOAD_AT_REST := 12
# After a stall, only the last steps hold the keys, and the earliest are left to the server.
const _LONGEST_HOLD := 45
const _LONGEST_CATCH_UP := 100
const _SMOOTHING_USEC := 80_000.0
const _LONGEST_SMOOTHED := 256.0

## What to draw: between two steps, and with corrections smoothed.
var position := Vector2.ZERO
var velocity := Vector2.ZERO
## The newest state, or empty until the server has sent one.
var state := PackedInt64Array()
## The number of the newest step.
var head := 0
## Whether the server wants inputs every tick, even at rest.
var is_busy := false

var _step: _Step
var _states: Array[PackedInt64Array] = []
var _inputs: Array[Vector3i] = []
var _oldest := 0
var _epoch := -1
var _intent := Vector3i.ZERO
var _tapped := false
var _unsent: Array[Vector3i] = []
var _has_news := false
var _smoothing := Vector2.ZERO
var _drawn_at := 0


func _init(step: _Step) -> void:
	_step = step
	_states.resize(_HISTORY)
	_inputs.resize(_HISTORY)


## Sets what the next steps hold. A tap that is shorter than a step still counts.
func hold(direction: Vector2, jump: bool) -> void:
	var tilt := Vector2i((direction.clampf(-1.0, 1.0) * _Step.FULL_TILT).round())
	_tapped = _tapped or (jump and _intent.z == 0)
	_intent = Vector3i(tilt.x, tilt.y, int(jump))


## Takes the steps up to the one that [param now] is in, and sends them when it is time.
func advance(now: int) -> void:
	if state.is_empty():
		return
	var last := _Step.step_at(now) + 1
	if last - head > _LONGEST_CATCH_UP:
		_start_over(last - _LONGEST_CATCH_UP, state)
	while head < last:
		head += 1
		var input := Vector3i.ZERO
		if last - head < _LONGEST_HOLD:
			input = Vector3i(_intent.x, _intent.y, int(_tapped or _intent.z != 0))
			_tapped = false
		var before := state
		state = _step.take(before, input, head)
		_states[head % _HISTORY] = state
		_inputs[head % _HISTORY] = input
		_unsent.append(input)
		_has_news = _has_news or input != Vector3i.ZERO or state != before
	_oldest = maxi(_oldest, head - _HISTORY + 1)
	if _unsent.size() >= (_STEPS_PER_PAYLOAD if _has_news or is_busy else _STEPS_PER_PAYLOAD_AT_REST):
		_send()
	_draw(now)


## Takes the server's state after a step. With [param level_changed], the steps since are taken again in any case.
func reconcile(number: int, epoch: int, truth: PackedInt64Array, level_changed: bool) -> void:
	var teleported := epoch != _epoch
	_epoch = epoch
	var predicted := _position_in(truth if teleported else state)
	if state.is_empty() or number > head:
		_start_over(number, truth)
	elif teleported or level_changed or number < _oldest or truth != _states[number % _HISTORY]:
		_replay(maxi(number, _oldest), truth)
	var error := predicted - _position_in(state)
	if teleported:
		_smoothing = Vector2.ZERO
		position = _position_in(state)
	elif error != Vector2.ZERO:
		_smoothing = _smoothing + error if (_smoothing + error).length() < _LONGEST_SMOOTHED else Vector2.ZERO
		mispredicted.emit(error)


func _replay(from: int, truth: PackedInt64Array) -> void:
	state = truth
	_oldest = from
	_states[from % _HISTORY] = truth
	for number: int in range(from + 1, head + 1):
		state = _step.take(state, _inputs[number % _HISTORY], number)
		_states[number % _HISTORY] = state


func _start_over(number: int, from: PackedInt64Array) -> void:
	if not _unsent.is_empty():
		_send()
	head = number
	_replay(number, from)


func _send() -> void:
	payload_ready.emit(_Payload.inputs(head - _unsent.size() + 1, _unsent))
	_unsent.clear()
	_has_news = false


func _draw(now: int) -> void:
	_smoothing *= exp(-maxi(now - _drawn_at, 0) / _SMOOTHING_USEC)
	if _smoothing.length_squared() < 1e-4:
		_smoothing = Vector2.ZERO
	_drawn_at = now
	var to := _position_in(state)
	var from := _position_in(_states[maxi(head - 1, _oldest) % _HISTORY])
	var share := clampf((now - _Step.time_of(head - 1)) * _Step.PER_SECOND / 1e6, 0.0, 1.0)
	position = from.lerp(to, share) + _smoothing
	velocity = Vector2(state[_Step.Field.VX], state[_Step.Field.VY]) * _Step.PER_SECOND / _Step.UNIT


static func _position_in(held: PackedInt64Array) -> Vector2:
	return Vector2(held[_Step.Field.X], held[_Step.Field.Y]) / _Step.UNIT
