extends Node
## Presses keys and moves the mouse as a player would, and notes what the body does with them.

const _ACTIONS: Array[StringName] = [&"left", &"right", &"forward", &"back", &"jump", &"dash", &"sprint", &"crouch"]
# The chance that each changes in a sixtieth of a second.
const _CHANCES: Array[float] = [0.02, 0.02, 0.03, 0.01, 0.06, 0.03, 0.015, 0.01]

var body: Node
var is_roaming := false
var presses := 0
## The presses that the next physics frame's step did not have.
var late_presses := 0
var travelled := 0.0

var _random := RandomNumberGenerator.new()
var _fresh: Array[StringName] = []
var _turning := Vector2.ZERO
var _last: Variant
var _last_step := -1


func _init() -> void:
	_random.seed = 7
	process_physics_priority = 1000


func hold(actions: Array) -> void:
	for action in _ACTIONS:
		if Input.is_action_pressed(action) != (str(action) in actions):
			_toggle(action)


func turn(by: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.relative = by
	get_viewport().push_input(motion, true)


func _process(delta: float) -> void:
	if not is_roaming:
		return
	for index in _ACTIONS.size():
		if _random.randf() < _CHANCES[index] * delta * 60.0:
			_toggle(_ACTIONS[index])
	if _random.randf() < 2.0 * delta:
		_turning = Vector2(_random.randfn(0.0, 500.0), _random.randfn(0.0, 100.0))
	turn(_turning * delta)


func _physics_process(_delta: float) -> void:
	var at: Variant = body.get(&"global_position")
	travelled += 0.0 if _last == null else (at - _last).length()
	_last = at
	if body.has_meta(&"tickhall_stepper"):
		var input: TickhallInput = body.get_meta(&"tickhall_stepper").input
		late_presses += _fresh.size() if input._number == _last_step else 0
		_last_step = input._number
	_fresh.clear()


func _toggle(action: StringName) -> void:
	if Input.is_action_pressed(action):
		Input.action_release(action)
	else:
		Input.action_press(action)
		presses += 1
		_fresh.append(action)
