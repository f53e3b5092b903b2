@tool
## Names what a scene has and a level file has no place for.

const _Movers := preload("movers.gd")
const _Nodes := preload("nodes.gd")
const _Warnings := preload("warnings.gd")

var _level: Node
var _movers: _Movers
var _warnings: _Warnings


func _init(level: Node, movers: _Movers, warnings: _Warnings) -> void:
	_level = level
	_movers = movers
	_warnings = warnings


func inspect(node: Node) -> void:
	if node.scene_file_path != "":
		_inspect_scripts(node, load(node.scene_file_path) as PackedScene)
	if node is InstancePlaceholder:
		_warnings.add(node, "a placeholder's scene is left out; turn off Load As Placeholder")
	elif node is MissingNode:
		_warnings.add(node, "this Godot lacks the class %s, so it is left out" % (node as MissingNode).original_class)
	elif node is StaticBody2D:
		var body := node as StaticBody2D
		var is_scripted: bool = _level != null and _level.get(&"mode") == "scripted"
		if not is_scripted and (body.constant_linear_velocity != Vector2.ZERO or body.constant_angular_velocity != 0.0):
			_warnings.add(node, "it is a plain wall; its constant velocity is left out")
	elif node is Area2D and _Nodes.is_marked(node):
		if (node as Area2D).gravity_space_override != Area2D.SPACE_OVERRIDE_DISABLED:
			_warnings.add(node, "its gravity is left out; only its shape is exported")
		if _movers.cause(node) not in [_Movers._Cause.NONE, _Movers._Cause.SWITCHING, _Movers._Cause.SYNC] and not _Nodes.is_a(node, "TickhallTrap"):
			_warnings.add(node, "it moves in the game, but stands still on the server" + _advice_for_moving(node as Area2D))
	elif (node is CollisionShape2D or node is CollisionPolygon2D) and node.get_parent() is not CollisionObject2D:
		_warnings.add(node, "it is not the child of a body or an area, and is left out")
	elif node != _level and _Nodes.is_a(node, "TickhallLevel"):
		_warnings.add(node, "these settings are left out; only the first TickhallLevel right under the scene's root counts")


# The server tests the add-on's areas itself. A game's own area is the game's to test.
static func _advice_for_moving(area: Area2D) -> String:
	if _Nodes.is_a(area, "Tickhall"):
		return "; keep it still, and animate only its sprite"
	return ", which %s unless your rules use its place" % _Warnings.HARMLESS


# A node comes without a script that does not compile, so only the saved scene tells.
func _inspect_scripts(root: Node, scene: PackedScene) -> void:
	var state := scene.get_state()
	var inherited := state.get_node_instance(0)
	if inherited != null:
		_inspect_scripts(root, inherited)
	for index in state.get_node_count():
		for i in state.get_node_property_count(index):
			if state.get_node_property_name(index, i) != &"script":
				continue
			var script: Script = state.get_node_property_value(index, i)
			var node := root.get_node_or_null(state.get_node_path(index))
			if script != null and node != null and script.get_instance_base_type() == &"":
				_warnings.add(node, "its script %s has an error, so its exported values are left out; mend the script" % script.resource_path)
