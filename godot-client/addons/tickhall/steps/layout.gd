extends RefCounted
## Which actions and values an input holds. The server's layout counts, so a game that has other actions still plays.
##
## An input is a list of 32-bit words, as docs/reference/protocol-movement.md lays them out: a head of two, a word
## for each action that is in use, and a float for each part of a value.

const HEAD_WORDS := 2
const HELD := 1 << 24
const JUST_PRESSED := 1 << 25
const JUST_RELEASED := 1 << 26
## The most actions in use, and the most parts of values, in one input.
const MOST_IN_INPUT := 32
## The unit in which a head says how far behind the step the player saw the world.
const BEHIND_USEC := 100

const _MOST_ACTIONS := 256
const _UI_ACTIONS: Array[StringName] = [&"ui_accept", &"ui_left", &"ui_right", &"ui_up", &"ui_down"]

var actions: Array[StringName] = []
var deadzones: Dictionary[StringName, float] = {}
## For each value, its name and its size.
var values: Array = []

var _named: Dictionary[StringName, bool] = {}


## With no [param json], the actions are this project's, and there are no values.
func _init(json := "") -> void:
	if json.is_empty():
		for action in InputMap.get_actions():
			if action in _UI_ACTIONS or not action.begins_with("ui_"):
				_add(action, InputMap.action_get_deadzone(action))
		return
	var parsed: Dictionary = JSON.parse_string(json)
	for action: Dictionary in parsed.actions:
		var deadzone: float = action.deadzone
		_add(str(action.name), deadzone)
	for value: Dictionary in parsed["values"]:
		var size: int = value["size"]
		values.append({"name": value.name, "size": size})


func to_json() -> String:
	var listed := actions.map(func(action: StringName) -> Dictionary: return {"name": action, "deadzone": deadzones[action]})
	return JSON.stringify({"actions": listed, "values": values}, "", true, true)


func name_unknown(action: StringName) -> void:
	if not _named.has(action):
		_named[action] = true
		push_warning('Tickhall: a step asks for the action "%s", which its input does not hold. Add an action that does not begin with ui_ in Project Settings > Input Map.' % action)


func _add(action: StringName, deadzone: float) -> void:
	if actions.size() < _MOST_ACTIONS:
		actions.append(action)
		deadzones[action] = deadzone
