extends RefCounted
## Lets a script look up the player once, as in a single-player game, although a room opens empty and players come and go.
##
## An inert node, the understudy, has the player's place in the scene. A variable that holds it is given the nearest player's body.

const _BodyMaker := preload("body_maker.gd")
const _Nodes := preload("../export/nodes.gd")
const _Runtime := preload("runtime.gd")

## How many distances are compared in a turn, so that a crowd costs no more than a few.
const _COMPARISONS := 128

var _runtime: _Runtime
var _node: Node
# What an exported variable of the level holds.
var _template: Node
var _groups: Array[StringName] = []
var _getting_ready := 0
var _lookups: Array[_Lookup] = []
var _next := 0
var _variables_by_script: Dictionary[Script, PackedStringArray] = {}


func _init(runtime: _Runtime, node: Node, template: Node) -> void:
	_runtime = runtime
	_node = node
	_template = template
	_groups.assign(node.get_groups().filter(_is_of_game))
	for part in _Nodes.all(node):
		for group: StringName in part.get_groups().filter(_is_of_game):
			part.remove_from_group(group)
	runtime.get_tree().node_added.connect(_on_node_added)
	runtime.turn_began.connect(_on_turn)


## A body has come or gone.
func recast() -> void:
	var bodies := _bodies()
	_lookups.assign(_lookups.filter(func(lookup: _Lookup) -> bool: return lookup.is_current()))
	for lookup in _lookups:
		if not is_instance_valid(lookup.value) or not _is_body(lookup.value):
			lookup.is_chosen = false
			_point(lookup, bodies)


func _on_node_added(node: Node) -> void:
	var script: Script = node.get_script()
	var level := _runtime.level
	if script == null or node.is_node_ready() or not is_instance_valid(level) or not is_instance_valid(_node):
		return
	if not (node == level or level.is_ancestor_of(node)) or node == _node or _node.is_ancestor_of(node):
		return
	# What was set before, such as a bullet's shooter, is no lookup.
	var open := PackedStringArray()
	for variable in _variables_of(script):
		var value: Variant = node.get(variable)
		if typeof(value) == TYPE_NIL or typeof(value) == TYPE_OBJECT and (not is_instance_valid(value) or _is_placeholder(value)):
			open.append(variable)
	if open.is_empty():
		return
	_getting_ready += 1
	if _getting_ready == 1 and _runtime.seated.is_empty():
		for group in _groups:
			_node.add_to_group(group)
	node.ready.connect(_on_ready.bind(node, open), CONNECT_ONE_SHOT)


func _on_ready(node: Node, variables: PackedStringArray) -> void:
	_getting_ready -= 1
	if _getting_ready == 0 and is_instance_valid(_node):
		for group in _groups:
			_node.remove_from_group(group)
	for variable in variables:
		var value: Variant = node.get(variable)
		if is_instance_valid(value) and (_is_placeholder(value) or _is_body(value)):
			var lookup := _Lookup.new(node, variable, value)
			lookup.is_chosen = _is_body(value)
			_lookups.append(lookup)
			_point(lookup, _bodies())


func _on_turn() -> void:
	var place: Variant = null
	for id in _runtime.seated:
		if is_instance_valid(_runtime.seated[id].body) and _runtime.seated[id].body.is_inside_tree():
			place = _runtime.seated[id].body.get(&"global_position")
			break
	if place != null and is_instance_valid(_node) and _node.is_inside_tree():
		_node.set(&"global_position", place)
	if _lookups.is_empty():
		return
	var bodies := _bodies()
	for _count in mini(_lookups.size(), ceili(_COMPARISONS / (bodies.size() + 1.0))):
		_next = (_next + 1) % _lookups.size()
		if _lookups[_next].is_current():
			_point(_lookups[_next], bodies)
		else:
			_lookups[_next] = _lookups[-1]
			_lookups.pop_back()


func _point(lookup: _Lookup, bodies: Array[Node]) -> void:
	if lookup.is_chosen or not is_instance_valid(_node):
		return
	var holder := lookup.holder
	var nearest := _node if bodies.is_empty() else bodies[0]
	if bodies.size() > 1 and holder.is_inside_tree() and (holder is Node2D if _node is Node2D else holder is Node3D):
		var least := INF
		for body in bodies:
			var distance: float = _distance(holder, body)
			if distance < least:
				least = distance
				nearest = body
	if not is_same(lookup.value, nearest):
		lookup.value = nearest
		holder.set(lookup.variable, nearest)


func _bodies() -> Array[Node]:
	var bodies: Array[Node] = []
	for id in _runtime.seated:
		var player := _runtime.seated[id]
		if is_instance_valid(player.body) and player.body.is_inside_tree():
			bodies.append(player.body)
	return bodies


func _is_placeholder(value: Variant) -> bool:
	return is_same(value, _node) or is_same(value, _template)


func _is_body(value: Variant) -> bool:
	if value is not Node:
		return false
	var node: Node = value
	return node.has_meta(TickhallPlayer._META) and node.is_in_group(_BodyMaker.PLAYER_GROUP)


# The variables that may hold a node. One with a getter is left out, since reading it would run code before its _ready.
func _variables_of(script: Script) -> PackedStringArray:
	if not _variables_by_script.has(script):
		var methods := script.get_script_method_list().map(func(method: Dictionary) -> String: return method.name)
		var names := PackedStringArray()
		for variable in script.get_script_property_list():
			var may_hold: bool = variable.usage & PROPERTY_USAGE_SCRIPT_VARIABLE != 0 and variable.type in [TYPE_NIL, TYPE_OBJECT]
			if may_hold and "@%s_getter" % variable.name not in methods and not script.get_global_name().begins_with("Tickhall"):
				names.append(str(variable.name))
		_variables_by_script[script] = names
	return _variables_by_script[script]


static func _distance(from: Node, to: Node) -> float:
	if from is Node2D:
		return (from as Node2D).global_position.distance_to((to as Node2D).global_position)
	return (from as Node3D).global_position.distance_to((to as Node3D).global_position)


static func _is_of_game(group: StringName) -> bool:
	return not group.begins_with("_")


class _Lookup:
	var holder: Node
	var variable: String
	var value: Variant
	## The script found a real player, whom it keeps until they leave.
	var is_chosen := false

	func _init(node: Node, variable_name: String, found: Variant) -> void:
		holder = node
		variable = variable_name
		value = found

	## It is over once the script puts something else into the variable.
	func is_current() -> bool:
		return is_instance_valid(holder) and is_same(holder.get(variable), value)
