extends RefCounted
## Takes the steps of one body. The server, the prediction and a scene that runs alone all step through it.

const _Layout := preload("layout.gd")
const _Property := preload("property.gd")
const _State := preload("state.gd")
const _StepCheck := preload("step_check.gd")

const METHOD := &"_tickhall_step"
const PER_SECOND := 60
const DELTA := 1.0 / PER_SECOND
## The server sends the state after each step whose number is a multiple of this, if it has changed.
const CHECK_EVERY := 6

const _META := &"tickhall_stepper"
const _SETUP := &"_tickhall_setup"
const _TURNS: PackedStringArray = [
	"rotation", "rotation_degrees", "global_rotation", "global_rotation_degrees",
]

var body: Node
var input := TickhallInput.new()
var state: _State
## The properties that are part of the input.
var steered: Array[_Property] = []
## Whether a room moves the body, so that it must not step on local input.
var is_taken := false

var _step: Callable
var _float_count := 0
var _behind_usec := 0
var _solid_that_turns: Node3D
var _updates: Array[Callable] = []


static func can_step(node: Node) -> bool:
	return (node is CharacterBody2D or node is CharacterBody3D) and node.has_method(METHOD)


## Returns the stepper of a body that is ready.
static func of(node: Node) -> RefCounted:
	var kept: RefCounted = node.get_meta(_META) if node.has_meta(_META) else null
	# A duplicate of a body has the original's metadata.
	if kept == null or not is_same(kept.get(&"body"), node):
		kept = new(node)
		node.set_meta(_META, kept)
	return kept


func _init(node: Node) -> void:
	body = node
	_step = Callable(node, METHOD)
	var setup := TickhallStepSetup.new()
	setup._body = node
	if node.has_method(_SETUP):
		node.call(_SETUP, setup)
	input._body = node
	var steers_turn := false
	for property in setup._inputs:
		if _float_count + property.size() > _Layout.MOST_IN_INPUT:
			push_error('Tickhall: "%s" is left out, as the inputs of a body hold at most %d numbers.' % [property.name, _Layout.MOST_IN_INPUT])
			continue
		steered.append(property)
		_float_count += property.size()
		input._layout.values.append({"name": property.name, "size": property.size()})
		steers_turn = steers_turn or (property.node == node and property.path.get_subname(0) in _TURNS)
	_solid_that_turns = node as Node3D if steers_turn else null
	state = _State.new(node, setup, steers_turn)
	_find_casts()
	if OS.is_debug_build():
		_StepCheck.warn_once(node)


## Takes the step of the input that begins at [param at]. The two arrays hold the same bytes.
func take(words: PackedInt32Array, floats: PackedFloat32Array, at: int, number: int, is_frozen: bool, delta := DELTA) -> void:
	var head := words[at]
	var action_count := head >> 16 & 0xff
	input._guess = words[at + 1]
	at += _Layout.HEAD_WORDS
	var held := input._words
	held.clear()
	if not is_frozen:
		var actions := input._layout.actions
		for index in range(at, at + action_count):
			if words[index] & 0xff < actions.size():
				held[actions[words[index] & 0xff]] = words[index]
	if head >> 24 == _float_count:
		at += action_count
		for property in steered:
			at = property.take_from(floats, at)
		# Turning leaves rounding errors in the scale, and they differ between the two sides.
		if _solid_that_turns != null and _solid_that_turns.scale.is_equal_approx(Vector3.ONE):
			_solid_that_turns.scale = Vector3.ONE
	input._number = number
	# An input with no action says nothing of the view, but a shot may come a while after its press.
	if head & 0xffff != 0:
		_behind_usec = (head & 0xffff) * _Layout.BEHIND_USEC
	input._seen_usec = int(number * 1e6 / PER_SECOND) - _behind_usec
	for update in _updates:
		if update.is_valid():
			update.call()
	TickhallInput._current = input
	_step.call(input, delta)
	TickhallInput._current = null


## Returns the values of the input, as the wire has them.
func steered_floats() -> PackedFloat32Array:
	var floats := PackedFloat32Array()
	for property in steered:
		property.append_to(floats)
	return floats


# Godot updates a cast once in a physics frame, but a frame may hold many steps.
func _find_casts() -> void:
	for node in body.find_children("*", "", true, false):
		if (node is RayCast2D or node is RayCast3D) and node.get(&"enabled"):
			_updates.append(Callable(node, &"force_raycast_update"))
		elif (node is ShapeCast2D or node is ShapeCast3D) and node.get(&"enabled"):
			_updates.append(Callable(node, &"force_shapecast_update"))
