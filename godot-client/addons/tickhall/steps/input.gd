class_name TickhallInput
extends RefCounted
## What the player did in one step. Use it in [code]_tickhall_step[/code] in place of [Input].
##
## A [CharacterBody2D] or [CharacterBody3D] whose script has this method moves itself. In a level whose
## mode is [code]scripted[/code], it does so on the server, and as a prediction in the player's game.
## [codeblock]
## extends CharacterBody2D
##
## func _tickhall_step(input: TickhallInput, delta: float) -> void:
##     velocity.x = input.get_axis("left", "right") * 200.0
##     velocity.y += 980.0 * delta
##     move_and_slide()
## [/codeblock]
## It holds the project's own actions, [code]ui_accept[/code], and the four [code]ui_[/code] actions that walk.
## For values of your own, such as where the mouse looks, see [method TickhallStepSetup.add_input].

const _Layout := preload("layout.gd")

## Whether this step ran before, and is taken again after a correction. Play sounds and particles only if it is false.
var is_replay := false

## The input of the step that is running, or null.
@warning_ignore("unused_private_class_variable")
static var _current: TickhallInput

## The step's number. It ends that many sixtieths of a second after the room's start.
@warning_ignore("unused_private_class_variable")
var _number := 0
## The time of the world that the player saw, in microseconds since the room's start. It is their own word.
@warning_ignore("unused_private_class_variable")
var _seen_usec := 0
## How their game was extrapolating that world.
@warning_ignore("unused_private_class_variable")
var _guess := 0
@warning_ignore("unused_private_class_variable")
var _body: Node
var _layout := _Layout.new()
# The word of each action that is in use.
var _words: Dictionary[StringName, int] = {}


## Returns whether [param action] is held.
func is_action_pressed(action: StringName) -> bool:
	return _word_of(action) & _Layout.HELD != 0


## Returns whether [param action] was pressed since the last step. Each press counts in exactly one step.
func is_action_just_pressed(action: StringName) -> bool:
	return _word_of(action) & _Layout.JUST_PRESSED != 0


## Returns whether [param action] was released since the last step.
func is_action_just_released(action: StringName) -> bool:
	return _word_of(action) & _Layout.JUST_RELEASED != 0


## Returns whether any action is held.
func is_anything_pressed() -> bool:
	return _words.values().any(func(word: int) -> bool: return word & _Layout.HELD != 0)


## Returns how far [param action] is pushed past its dead zone, from 0 to 1.
func get_action_strength(action: StringName) -> float:
	return (_word_of(action) >> 8 & 0xff) / 255.0


## Returns how far [param action] is pushed, from 0 to 1, with no dead zone.
func get_action_raw_strength(action: StringName) -> float:
	return (_word_of(action) >> 16 & 0xff) / 255.0


## Returns the strength of one action minus that of another, from -1 to 1.
func get_axis(negative_action: StringName, positive_action: StringName) -> float:
	return ((_word_of(positive_action) >> 8 & 0xff) - (_word_of(negative_action) >> 8 & 0xff)) / 255.0


## Returns a direction that is at most 1 long, as [method Input.get_vector] does.
## A negative [param deadzone] means the average of the four actions' own.
func get_vector(negative_x: StringName, positive_x: StringName, negative_y: StringName, positive_y: StringName, deadzone: float = -1.0) -> Vector2:
	var vector := Vector2(
		(_word_of(positive_x) >> 16 & 0xff) - (_word_of(negative_x) >> 16 & 0xff),
		(_word_of(positive_y) >> 16 & 0xff) - (_word_of(negative_y) >> 16 & 0xff)
	) / 255.0
	var length := vector.length()
	if length >= 1.0 or length == 0.0:
		return vector.normalized()
	if deadzone < 0.0:
		var zones := _layout.deadzones
		deadzone = (zones.get(negative_x, 0.0) + zones.get(positive_x, 0.0) + zones.get(negative_y, 0.0) + zones.get(positive_y, 0.0)) / 4.0
	return Vector2.ZERO if length <= deadzone else vector * (inverse_lerp(deadzone, 1.0, length) / length)


func _word_of(action: StringName) -> int:
	if _words.has(action):
		return _words[action]
	if not _layout.deadzones.has(action):
		_layout.name_unknown(action)
	return 0
