extends RefCounted
## Reads the player's actions in each physics frame, and keeps a press or a release until a step has taken it.

const _Layout := preload("layout.gd")
const _Typing := preload("../world/typing.gd")

const _EDGES := _Layout.JUST_PRESSED | _Layout.JUST_RELEASED

## Whether a press or a release waits for a step.
var has_edges := false

var _actions: Array[StringName]
var _words := PackedInt32Array()
var _was_typing := false


func _init(layout: _Layout) -> void:
	_actions = layout.actions
	_words.resize(_actions.size())


## Call it once in each physics frame. Without [param reads_input], it is as if the player were typing.
func sample(body: Node, reads_input: bool = true) -> void:
	var is_typing := not reads_input or _Typing.is_typing(body)
	# The key that ends the typing is no move either.
	var is_deaf := is_typing or _was_typing or not body.can_process()
	_was_typing = is_typing
	for index in _actions.size():
		var word := _words[index] & _EDGES
		if not is_deaf and InputMap.has_action(_actions[index]):
			word |= _word_of(_actions[index])
		elif _words[index] & _Layout.HELD != 0:
			word |= _Layout.JUST_RELEASED
		_words[index] = word
		has_edges = has_edges or word & _EDGES != 0


## Returns the input of one step. [param behind_usec] is how much older than the step the player's view is.
func take(values: PackedFloat32Array, behind_usec: int = 0, guess: int = 0) -> PackedByteArray:
	var words := PackedInt32Array([values.size() << 24, 0])
	for index in _words.size():
		if _words[index] != 0 and words.size() < _Layout.HEAD_WORDS + _Layout.MOST_IN_INPUT:
			words.append(_words[index] | index)
		_words[index] &= ~_EDGES
	has_edges = false
	# With no action the view does not matter, and equal inputs share a run.
	if words.size() > _Layout.HEAD_WORDS:
		words[0] |= (words.size() - _Layout.HEAD_WORDS) << 16 | clampi(roundi(float(behind_usec) / _Layout.BEHIND_USEC), 0, 0xffff)
		words[1] = guess
	return words.to_byte_array() + values.to_byte_array()


static func _word_of(action: StringName) -> int:
	return (
		_byte_of(Input.get_action_strength(action)) << 8 | _byte_of(Input.get_action_raw_strength(action)) << 16
		| int(Input.is_action_pressed(action)) * _Layout.HELD
		| int(Input.is_action_just_pressed(action)) * _Layout.JUST_PRESSED
		| int(Input.is_action_just_released(action)) * _Layout.JUST_RELEASED
	)


static func _byte_of(strength: float) -> int:
	return clampi(roundi(strength * 255.0), 0, 255)
