class_name TickhallStepSetup
extends RefCounted
## Says what else a body's [code]_tickhall_step[/code] depends on. See [TickhallInput].
##
## Most bodies need none of this. One that does adds this method, which is called once, after it is ready:
## [codeblock]
## func _tickhall_setup(setup: TickhallStepSetup) -> void:
##     setup.add_input("rotation:y")
##     setup.add_input("Head:rotation:x", -PI / 2, PI / 2)
##     setup.add_state("Shape:shape:height")
## [/codeblock]
## A property is named as [code]"aim"[/code] or [code]"rotation:y"[/code] if it is the body's own.
## For that of a node under the body, put the node's path and a colon first.

const _Property := preload("property.gd")

var _body: Node
var _inputs: Array[_Property] = []
var _states: Array[_Property] = []
var _ignored: PackedStringArray = ["is_remote", "entity"]


## Makes a property part of the input. The player's game may change it at any time, as a mouse does, and no
## correction ever does. The server sets it to that value before each step, with each of its numbers kept between
## [param least] and [param most]. It is a [bool], an [int], a [float], a [Vector2] or a [Vector3].
func add_input(property: String, least: float = -1e6, most: float = 1e6) -> void:
	var found := _find(property)
	if found == null:
		return
	if found.size() == 0:
		push_error('Tickhall: "%s" cannot be an input, as it is a %s. Use a bool, an int, a float, a Vector2 or a Vector3.' % [property, type_string(found.type)])
		return
	found.least = least
	found.most = most
	_inputs.append(found)
	_ignored.append(property.get_slice(":", 0))


## Makes a property part of the state, which a correction sets to the server's. The body's own variables are state already.
## It holds plain data, or a node under the body, such as the current state of a state machine.
func add_state(property: String) -> void:
	var found := _find(property)
	if found != null:
		_states.append(found)
		_ignored.append(property)


## Leaves one of the body's own variables out of the state, so that each side keeps its own.
func ignore_state(variable: String) -> void:
	if _find(variable) != null:
		_ignored.append(variable)


func _find(property: String) -> _Property:
	var found := _Property.new(_body, property)
	if found.exists():
		return found
	push_error('Tickhall: %s has no property "%s". Name it as "speed", "rotation:y" or "Head:rotation:x".' % [_body.name, property])
	return null
