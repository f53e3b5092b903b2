extends RefCounted
## Steps the local player's body ahead of the server, and corrects it when the server disagrees.
##
## The body is at its true position only during its steps. At other times it is where it is drawn: between
## two steps, and with corrections smoothed. Times are microseconds since the room's start.

signal payload_ready(bytes: PackedByteArray)
## The server disagreed about [param cause], and the body's present position was off by [param error].
signal mispredicted(error: float, cause: String)

const _History := preload("history.gd")
const _Layout := preload("layout.gd")
const _Payload := preload("../movement/payload.gd")
const _Sampler := preload("sampler.gd")
const _Scenery := preload("../movement/scenery.gd")
const _Space := preload("../movement/space.gd")
const _State := preload("state.gd")
const _Stepper := preload("stepper.gd")
const _Vectors := preload("../vectors.gd")

const _STEPS_PER_PAYLOAD := 3
# A physics frame takes one step, unless the steps are off the clock by this many.
const _DRIFT := 1.5
# The server would take steps that are further ahead for a wrong clock.
const _MOST_AHEAD := 5
# After a stall, only the last steps hold the keys, and the earliest are left to the server.
const _LONGEST_HOLD := 45
# The server may have given up on a step that old, and a press must not be lost with it.
const _LONGEST_HOLD_OF_PRESS := 12
const _LONGEST_CATCH_UP := 100
const _SMOOTHING_USEC := 80_000.0
const _LONGEST_SMOOTHED_2D := 256.0
const _LONGEST_SMOOTHED_3D := 4.0

## Null while no body is steered.
var stepper: _Stepper
## Whether steps take the player's actions.
var reads_input := true
## The time that is drawn.
var drawn_usec := 0
## The time of the others as they were last drawn, and how they were extrapolated.
var seen_usec := 0
var seen_guess := 0
## The server's newest record, or an empty one.
var truth: Array = []

var _scenery: _Scenery
var _sync: TickhallSync
var _history: _History
var _sampler: _Sampler
var _layout: _Layout
var _sends_values := true
var _interpolation: Node.PhysicsInterpolationMode
# The server's newest word: a step, and the count of teleports, whether the player is frozen, and a record.
var _told_step := 0
var _told: Array = []
var _has_news := false
var _teleports := -1
var _unsent: Array[PackedByteArray] = []
# How many steps the body is ahead of the clock.
var _lead := 0.0
# Where the body was before this physics frame's steps, and after which step.
var _from := Vector3.ZERO
var _from_step := 0
var _smoothing := Vector3.ZERO
var _smoothed_at := 0


func _init(scenery: _Scenery) -> void:
	_scenery = scenery


## Whether the server has placed the body, and it is in the scene.
func is_running() -> bool:
	return _history != null and _has_body()


## Returns a property of the body, or [param otherwise] while it has none.
func of_body(property: StringName, otherwise: Variant) -> Variant:
	return stepper.body.get(property) if is_running() else otherwise


func is_on_floor() -> bool:
	return is_running() and stepper.body.call(&"is_on_floor")


## Steers [param body] from now on, or with null lets go.
func steer(body: Node) -> void:
	_send()
	if stepper != null and is_instance_valid(stepper.body):
		stepper.body.physics_interpolation_mode = _interpolation
	if is_instance_valid(_sync):
		_sync._leave_to_steps([])
	_sync = null if body == null else TickhallSync._of(body)
	_history = null
	stepper = null
	if body != null:
		stepper = _Stepper.of(body)
		if _sync != null:
			_sync._leave_to_steps((stepper.state.variables + stepper.steered).map(func(property: _Stepper._Property) -> String: return property.name))
		_has_news = not _told.is_empty()
		_interpolation = body.physics_interpolation_mode
		# It is moved in every drawn frame, so Godot's own interpolation would only make the view lag.
		body.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


## Takes a LAYOUT or a BODY item.
func receive(kind: int, number: int, bytes: PackedByteArray) -> void:
	if kind == _Payload.Item.BODY:
		_told_step = number
		_told = bytes_to_var(bytes)
		_has_news = true
	elif _layout == null:
		_layout = _Layout.new(bytes.get_string_from_utf8())


## Call it in each physics frame.
func advance(now: int) -> void:
	if not _has_body() or (_history == null and not _has_news):
		return
	var is_first := _history == null
	if is_first:
		_begin()
	else:
		_put(_true_position())
		stepper.state.note_outside_changes(_history.newest)
	_sampler.sample(stepper.body, reads_input)
	if _has_news:
		_reconcile(now)
	_from = _true_position()
	_from_step = _history.head
	var last := _last_due(now)
	if last - _history.head > _LONGEST_CATCH_UP:
		_send()
		_history.skip_to(last - _LONGEST_CATCH_UP)
	while _history.head < last and _has_body():
		var input := PackedInt32Array([0, 0]).to_byte_array()
		if last - _history.head <= (1 if is_first else _LONGEST_HOLD_OF_PRESS if _sampler.has_edges else _LONGEST_HOLD):
			var values := stepper.steered_floats() if _sends_values else PackedFloat32Array()
			input = _sampler.take(values, _Space.time_of(_history.head + 1) - seen_usec, seen_guess)
		_history.take(input)
		_unsent.append(input)
	if _unsent.size() >= _STEPS_PER_PAYLOAD:
		_send()
	if _has_body():
		_put(_true_position() + _smoothing)
	if is_instance_valid(_sync):
		_sync._tell_predicted_changes()


## Call it in each drawn frame.
func draw(now: int) -> void:
	_smoothing *= exp(-maxi(now - _smoothed_at, 0) / _SMOOTHING_USEC)
	_smoothed_at = now
	if not is_running():
		drawn_usec = now
		return
	var share := clampf(Engine.get_physics_interpolation_fraction(), 0.0, 1.0)
	_lead = _history.head - 1 + share - now * _Stepper.PER_SECOND / 1e6
	drawn_usec = roundi(lerpf(_Space.time_of(_from_step), _Space.time_of(_history.head), share))
	_put(_from.lerp(_true_position(), share) + _smoothing)


# A disabled body is out of physics. One in a paused tree is not, and the room goes on.
func _has_body() -> bool:
	if stepper == null or not is_instance_valid(stepper.body) or not stepper.body.is_inside_tree():
		return false
	if stepper.body is Node2D:
		return PhysicsServer2D.body_get_space((stepper.body as CharacterBody2D).get_rid()).is_valid()
	return PhysicsServer3D.body_get_space((stepper.body as CharacterBody3D).get_rid()).is_valid()


func _begin() -> void:
	_sends_values = _layout.values == stepper.steered.map(func(property: RefCounted) -> Dictionary:
		return {"name": property.get(&"name"), "size": property.call(&"size")})
	if not _sends_values:
		push_error("Tickhall: the server's player has other inputs in _tickhall_setup than this game's, so they are not sent. Run the same game on both.")
	stepper.input._layout = _layout
	_sampler = _Sampler.new(_layout)
	_history = _History.new(stepper, _scenery)
	_teleports = -1


func _last_due(now: int) -> int:
	var last := _history.head + 1
	if _lead < -_DRIFT:
		last += int(-_lead)
		_lead = 0.0
	elif _lead > _DRIFT and not _sampler.has_edges:
		last -= 1
		_lead -= 1.0
	return mini(last, _Space.step_at(now) + _MOST_AHEAD)


func _reconcile(now: int) -> void:
	_has_news = false
	var sent: Array = _told[2]
	truth = stepper.state.from_wire(sent)
	var is_teleport: bool = _told[0] != _teleports
	var is_thaw_or_freeze: bool = _told[1] != _history.is_frozen
	var predicted := _history.record_of(_told_step)
	var cause := "" if predicted.is_empty() else stepper.state.difference(truth, predicted)
	if not (is_teleport or is_thaw_or_freeze or predicted.is_empty()) and cause.is_empty():
		return
	var before := Vector3.ZERO if is_teleport else _true_position()
	if _teleports < 0 or _told_step > _history.head:
		_send()
		_history.skip_to(_told_step)
		_lead = _told_step - _Space.step_at(now)
	_teleports = _told[0]
	_history.is_frozen = _told[1]
	_history.replay(_told_step, truth)
	var error := before - _true_position()
	_smoothing += error
	if is_teleport or not _smoothing.length() < (_LONGEST_SMOOTHED_2D if stepper.body is Node2D else _LONGEST_SMOOTHED_3D):
		_smoothing = Vector3.ZERO
	if not is_teleport and not (cause.is_empty() and error.is_zero_approx()):
		mispredicted.emit(error.length(), "position" if cause.is_empty() else cause)


func _send() -> void:
	if not _unsent.is_empty():
		payload_ready.emit(_Payload.steps(_history.head - _unsent.size() + 1, _unsent))
		_unsent.clear()


func _true_position() -> Vector3:
	return _Vectors.widened(_history.newest[_State.Field.TRANSFORM].origin)


func _put(at: Vector3) -> void:
	stepper.body.set(&"global_position", _Vectors.narrowed(at, stepper.body is Node2D))
