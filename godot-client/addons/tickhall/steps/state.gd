extends RefCounted
## Records, compares and restores what a body's next step depends on.
##
## A record is an Array of the [enum Field]s. The server sends only the variables that have ever changed there,
## so one that only the player's game sets, such as the mouse's sensitivity, stays the game's own.

enum Field { TRANSFORM, VELOCITY, CONTACTS, WALL_NORMAL, VARIABLES }

const _Contacts := preload("contacts.gd")
const _Property := preload("property.gd")
const _Values := preload("../room/values.gd")

# Differences below these are left alone.
const _NEAR_2D := 0.05
const _NEAR_3D := 0.001
const _NEAR_NUMBER := 0.001
const _SPEED_PER_LENGTH := 10.0

## The names of what was changed between two steps in the player's game.
var changed_outside: Dictionary[String, bool] = {}
var variables: Array[_Property] = []

var _body: Node
var _steers_turn: bool
var _near: float
# Each variable's first value, and its key on the wire.
var _first: Array
var _keys := PackedInt64Array()
# Server: the indexes of the variables that have changed.
var _shared: Dictionary[int, bool] = {}
# Stands for a value that is no state, such as a node of the level.
var _opaque := RID()


func _init(body: Node, setup: TickhallStepSetup, steers_turn: bool) -> void:
	_body = body
	_steers_turn = steers_turn
	_near = _NEAR_2D if body is Node2D else _NEAR_3D
	var script: Script = body.get_script()
	for listed in script.get_script_property_list():
		var name: String = listed.name
		var is_variable: bool = listed.usage & PROPERTY_USAGE_SCRIPT_VARIABLE != 0
		if is_variable and listed.type != TYPE_OBJECT and name not in setup._ignored and _Values.problem_in(body.get(name)).is_empty():
			variables.append(_Property.new(body, name))
	variables.append_array(setup._states)
	for variable in variables:
		_keys.append(variable.name.hash() & 0x7fffffff)
	_first = _read_variables()


func record() -> Array:
	var contacts := _Contacts.of(_body)
	var wall_normal: Variant = _body.call(&"get_wall_normal") if contacts & _Contacts.WALL != 0 else null
	return [_body.get(&"global_transform"), _body.get(&"velocity"), contacts, wall_normal, _read_variables()]


## It works only in a physics frame.
func restore(wanted: Array) -> void:
	var values: Array = wanted[Field.VARIABLES]
	for index in variables.size():
		var variable := variables[index]
		if typeof(values[index]) != TYPE_RID and is_instance_valid(variable.node) and not _is_same(values[index], _read(variable)):
			variable.node.set_indexed(variable.path, _thawed(values[index], variable))
	var contacts: int = wanted[Field.CONTACTS]
	_Contacts.restore(_body, wanted[Field.TRANSFORM], wanted[Field.VELOCITY], contacts, wanted[Field.WALL_NORMAL])


## Returns a record of the server's body, for the wire.
func to_wire() -> Array:
	var sent := record()
	var values: Array = sent[Field.VARIABLES]
	var by_key := {}
	for index in values.size():
		if typeof(values[index]) != TYPE_RID and (_shared.has(index) or not _is_same(values[index], _first[index])):
			_shared[index] = true
			by_key[_keys[index]] = values[index]
	sent[Field.VARIABLES] = by_key
	return sent


## Returns the record that the server means by what it [param sent].
func from_wire(sent: Array) -> Array:
	var by_key: Dictionary = sent[Field.VARIABLES]
	var values := []
	for index in variables.size():
		values.append(by_key.get(_keys[index], _opaque if changed_outside.has(variables[index].name) else _first[index]))
	return sent.slice(0, Field.VARIABLES) + [values]


## Notes what differs from the record that was taken after the last step.
func note_outside_changes(before: Array) -> void:
	var now := record()
	for index in variables.size():
		if not _is_same(now[Field.VARIABLES][index], before[Field.VARIABLES][index]):
			changed_outside[variables[index].name] = true
	if now[Field.VELOCITY] != before[Field.VELOCITY]:
		changed_outside["velocity"] = true
	if _is_turned(now[Field.TRANSFORM], before[Field.TRANSFORM]):
		changed_outside["rotation"] = true


## Names the first thing in which two records differ, or is empty. A variable comes first, as it is the likelier cause.
func difference(one: Array, other: Array) -> String:
	for index in variables.size():
		if not _is_near(one[Field.VARIABLES][index], other[Field.VARIABLES][index], _near):
			return variables[index].name
	if _is_turned(one[Field.TRANSFORM], other[Field.TRANSFORM]):
		return "rotation"
	if not _is_near(one[Field.TRANSFORM].origin, other[Field.TRANSFORM].origin, _near):
		return "position"
	if not _is_near(one[Field.VELOCITY], other[Field.VELOCITY], _near * _SPEED_PER_LENGTH):
		return "velocity"
	return "" if one[Field.CONTACTS] == other[Field.CONTACTS] else "contacts"


func _read_variables() -> Array:
	var values := []
	for variable in variables:
		var value: Variant = variable.node.get_indexed(variable.path) if is_instance_valid(variable.node) else _opaque
		values.append(value if typeof(value) < TYPE_RID else _frozen(value))
	return values


func _read(variable: _Property) -> Variant:
	var value: Variant = variable.node.get_indexed(variable.path)
	return value if typeof(value) < TYPE_RID else _frozen(value)


# Returns what later steps cannot change.
func _frozen(value: Variant) -> Variant:
	if typeof(value) != TYPE_OBJECT:
		return _copy_of(value) if _Values.problem_in(value).is_empty() else _opaque
	if not is_instance_valid(value):
		return null
	if value is Node:
		var node: Node = value
		if _body.is_ancestor_of(node):
			return _body.get_path_to(node)
	return _opaque


func _thawed(value: Variant, variable: _Property) -> Variant:
	if value is NodePath and variable.type != TYPE_NODE_PATH:
		var path: NodePath = value
		return _body.get_node_or_null(path)
	return _copy_of(value)


func _is_turned(one: Variant, other: Variant) -> bool:
	if _steers_turn:
		return false
	var axes: Array = [one.x, one.y, other.x, other.y] if one is Transform2D else [one.basis.x, one.basis.y, other.basis.x, other.basis.y]
	return not (_is_near(axes[0], axes[2], _NEAR_NUMBER) and _is_near(axes[1], axes[3], _NEAR_NUMBER))


static func _copy_of(value: Variant) -> Variant:
	if typeof(value) < TYPE_DICTIONARY:
		return value
	@warning_ignore("unsafe_method_access")
	return value.duplicate(true) if typeof(value) <= TYPE_ARRAY else value.duplicate()


static func _is_same(one: Variant, other: Variant) -> bool:
	return typeof(one) == typeof(other) and (one == other or is_same(one, other))


static func _is_near(one: Variant, other: Variant, near: float) -> bool:
	if _is_same(one, other) or typeof(one) == TYPE_RID or typeof(other) == TYPE_RID:
		return true
	if typeof(one) != typeof(other):
		return false
	if one is float:
		var gap: float = one - other
		return absf(gap) <= _NEAR_NUMBER
	@warning_ignore("unsafe_method_access")
	return (one is Vector2 or one is Vector3) and one.distance_to(other) <= near
