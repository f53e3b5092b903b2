extends RefCounted
## The steps that the player's game has taken, so that it can check them and take them again.

const _Scenery := preload("../movement/scenery.gd")
const _Stepper := preload("stepper.gd")

const _SIZE := 256

## The number of the newest step, and the state after it.
var head := 0
var newest: Array
## Whether the server ignores the player's actions.
var is_frozen := false

var _stepper: _Stepper
var _scenery: _Scenery
var _inputs: Array[PackedByteArray] = []
# Only a step that the server may check has a record. The others are empty.
var _records: Array[Array] = []
var _oldest := 0
# The cameras, and the nodes between them and the body.
var _view: Array[Node] = []


func _init(stepper: _Stepper, scenery: _Scenery) -> void:
	_stepper = stepper
	_scenery = scenery
	_inputs.resize(_SIZE)
	_records.resize(_SIZE)
	for camera in stepper.body.find_children("*", "Camera2D" if stepper.body is Node2D else "Camera3D", true, false):
		var node := camera
		while node != stepper.body:
			if not stepper.state.variables.any(func(variable: RefCounted) -> bool: return variable.get(&"node") == node):
				_view.append(node)
			node = node.get_parent()


## Takes the next step.
func take(input: PackedByteArray) -> void:
	head += 1
	_inputs[head % _SIZE] = input
	_oldest = maxi(_oldest, head - _SIZE + 1)
	_take(head)
	newest = _stepper.state.record()


## Returns the state that was predicted after a step, or an empty one.
func record_of(number: int) -> Array:
	return _records[number % _SIZE] if _oldest <= number and number <= head else []


## Goes on from a later step, with none between.
func skip_to(number: int) -> void:
	head = number
	_oldest = number
	_records[number % _SIZE] = []


## Adopts the server's state after a step, and takes the later ones again. The player's view stays as it is.
func replay(number: int, truth: Array) -> void:
	var steered := _stepper.steered_floats()
	var poses := _view.map(func(node: Variant) -> Variant: return node.transform if is_instance_valid(node) and "transform" in node else null)
	_oldest = maxi(number, _oldest)
	_scenery.show_step(_oldest)
	_stepper.input.is_replay = true
	_stepper.state.restore(truth)
	_records[_oldest % _SIZE] = truth
	for again in range(_oldest + 1, head + 1):
		_take(again)
	_stepper.input.is_replay = false
	for index in _view.size():
		if poses[index] != null and is_instance_valid(_view[index]):
			_view[index].set(&"transform", poses[index])
	var at := 0
	for property in _stepper.steered:
		at = property.take_from(steered, at)
	newest = _stepper.state.record()


func _take(number: int) -> void:
	var input := _inputs[number % _SIZE]
	_scenery.show_step(number)
	_stepper.take(input.to_int32_array(), input.to_float32_array(), 0, number, is_frozen)
	_records[number % _SIZE] = _stepper.state.record() if number % _Stepper.CHECK_EVERY == 0 else []
