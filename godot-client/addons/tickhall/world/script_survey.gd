extends RefCounted
## Judges the scripts of a scene by the names that they use: which may run in a copy, and what those repeat there.

const _InputUse := preload("input_use.gd")

## A script that declares this variable is told the truth, and guards itself.
const AWARE: StringName = &"is_remote"

const _CALLBACKS: PackedStringArray = [
	"_init", "_ready", "_enter_tree", "_exit_tree", "_notification", "_draw", "_process", "_physics_process",
	"_input", "_unhandled_input", "_unhandled_key_input", "_shortcut_input", "_integrate_forces", "_tickhall_step", "_tickhall_setup",
]
# What a copy has as well as its original.
const _SHARED: PackedStringArray = ["entity", "is_remote", "velocity"]
# What never happens in a copy.
const _ORIGINAL_ONLY: PackedStringArray = [
	"is_on_floor", "is_on_wall", "is_on_ceiling", "is_on_floor_only", "is_on_wall_only", "get_floor_normal", "get_wall_normal",
	"get_real_velocity", "get_overlapping_bodies", "get_overlapping_areas", "angular_velocity", "get_camera_2d", "get_camera_3d",
	"_physics_process", "_input", "_unhandled_input", "_unhandled_key_input", "_integrate_forces", "_tickhall_step",
]
const _TELLS_APART: PackedStringArray = ["is_remote", "is_me", "is_multiplayer_authority"]
# The other names by which a script changes a property.
const _ALIASES: Dictionary[StringName, Array] = {
	&"position": ["global_position", "translate", "transform", "global_transform"],
	&"scale": ["global_scale", "basis", "transform", "global_transform"],
	&"rotation": [
		"rotation_degrees", "global_rotation", "global_rotation_degrees", "quaternion", "basis", "global_basis",
		"look_at", "rotate", "rotate_x", "rotate_y", "rotate_z", "rotate_object_local", "transform", "global_transform",
	],
	&"visible": ["show", "hide"],
	&"speed": ["speed_scale"],
}
const _DRAWS: PackedStringArray = [
	"play", "travel", "animation", "frame", "flip_h", "flip_v", "visible", "show", "hide", "modulate", "self_modulate", "emitting",
	"position", "scale", "rotation", "rotation_degrees", "global_rotation", "look_at", "rotate", "rotate_y", "basis", "transform",
]

## Whether a script can tell a copy from the original, and so may make them differ on purpose.
var tells_apart: bool = false

var _scripts: Array[Script] = []
var _processing: Array[Node] = []
var _stops: Dictionary[Script, bool] = {}
var _repeated: Dictionary[StringName, bool] = {}


func _init(root: Node) -> void:
	for node: Node in [root] + root.find_children("*", "", true, false):
		var script: Script = node.get_script()
		if script == null or script.get_global_name().begins_with("Tickhall"):
			continue
		if script not in _scripts:
			_scripts.append(script)
			tells_apart = tells_apart or _InputUse.names_any(script, _TELLS_APART)
		if node.has_method(&"_process") and not _is_in_hud(node, root):
			_processing.append(node)


## Whether a script was written with copies in mind.
static func knows_of_copies(node: Node) -> bool:
	return AWARE in node or &"entity" in node


## Whether a node's _process must be off in a copy: it would obey the watcher, or draw from what the copy lacks.
func stops(node: Node) -> bool:
	var script: Script = node.get_script()
	if script not in _scripts or AWARE in node:
		return false
	if not _stops.has(script):
		var draws := _InputUse.names_any(script, _DRAWS) or node is AnimationMixer or _InputUse.words_of(script).has("AnimationTree")
		_stops[script] = _reaches_input(script, []) or (draws and not knows_of_copies(node) and _needs_original(script))
	return _stops[script]


## Whether copies change a property by themselves, if the original changes it in _process.
func repeats(property: StringName) -> bool:
	if not _repeated.has(property):
		var aliases := PackedStringArray(_ALIASES[property]) if _ALIASES.has(property) else PackedStringArray()
		aliases.append(property.get_file().get_slice(":", 1) if ":" in property.get_file() else property.get_file())
		var is_named := false
		var is_sure := true
		for node: Node in _processing.filter(is_instance_valid):
			var script: Script = node.get_script()
			is_named = is_named or _InputUse.names_any(script, aliases)
			is_sure = is_sure and not stops(node) and not _InputUse.reads_input(script)
		_repeated[property] = is_named and is_sure
	return _repeated[property]


# A state machine reads no key itself, but calls a state that does.
func _reaches_input(script: Script, visited: Array[Script]) -> bool:
	if _InputUse.reads_input(script):
		return true
	visited.append(script)
	for other: Script in _scripts + _named_by(script):
		if other not in visited and _InputUse.names_any(script, _methods_of(other)) and _reaches_input(other, visited):
			return true
	return false


func _needs_original(script: Script) -> bool:
	if _InputUse.names_any(script, _ORIGINAL_ONLY) or not _autoloads_named_by(script).is_empty():
		return true
	for method: String in _methods_of(script):
		if method.begins_with("_on_"):
			return true
	for other: Script in _scripts:
		if other != script and (_InputUse.names_any(script, _members_of(other)) or _InputUse.names_any(other, _members_of(script))):
			return true
	return false


static func _is_in_hud(node: Node, root: Node) -> bool:
	return node != root and (node is CanvasLayer or _is_in_hud(node.get_parent(), root))


# The autoloads, the named classes and the preloaded scripts.
static func _named_by(script: Script) -> Array[Script]:
	var found := _autoloads_named_by(script)
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		var title := str(entry["class"])
		if _InputUse.words_of(script).has(title) and not title.begins_with("Tickhall"):
			found.append(load(str(entry.path)))
	for constant: Variant in script.get_script_constant_map().values():
		if constant is Script:
			found.append(constant)
	return found


static func _autoloads_named_by(script: Script) -> Array[Script]:
	var found: Array[Script] = []
	for node: Node in (Engine.get_main_loop() as SceneTree).root.get_children():
		if node.name != &"Tickhall" and node.get_script() != null and ProjectSettings.has_setting("autoload/" + node.name):
			if _InputUse.words_of(script).has(str(node.name)):
				found.append(node.get_script())
	return found


static func _methods_of(script: Script) -> PackedStringArray:
	var names := PackedStringArray()
	for method: Dictionary in script.get_script_method_list():
		if method.name not in _CALLBACKS:
			names.append(str(method.name))
	return names


# What another script can use. A name with an underscore is its own.
static func _members_of(script: Script) -> PackedStringArray:
	var names := PackedStringArray()
	for member: Dictionary in script.get_script_method_list() + script.get_script_property_list():
		if not str(member.name).begins_with("_") and member.name not in _SHARED:
			names.append(str(member.name))
	return names
