@tool
## Finds the channels of a scene. The original and each copy ask it of their own nodes, so a copy
## takes nothing but what is listed here: no text, no path and no script's variable.

const _Animations := preload("animation_channels.gd")
const _Channel := preload("channel.gd")
const _Listed := preload("../sync/listed.gd")
const _Paint := preload("paint_channels.gd")
const _Pose := preload("pose_channels.gd")
const _Trees := preload("tree_channels.gd")

## A longer path cannot be a property's name.
const MAX_NAME_BYTES: int = 59
const MAX_NAMED: int = 32
## What a [TickhallLook] may list.
const PLAIN_TYPES: Array[int] = [
	TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME,
	TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_VECTOR3, TYPE_VECTOR3I, TYPE_COLOR,
]

# These go under their paths, which is how every add-on understands them.
const _NAMED: Array[StringName] = [&"animation", &"playing", &"flip_h", &"current_animation"]
const _FARTHEST: float = 1024.0
const _STRAIGHT := _Channel._Glide.STRAIGHT
const _COLOR: Array = [_STRAIGHT, 0.0, _Paint.BRIGHTEST]
const _SPRITE: Dictionary = {&"flip_h": [], &"flip_v": [], &"offset": [_STRAIGHT, -_FARTHEST, _FARTHEST]}
const _SHEET: Dictionary = {&"hframes": [_Channel._Glide.NONE, 1, 256], &"vframes": [_Channel._Glide.NONE, 1, 256]}
const _SOUND: Dictionary = {&"stream_paused": []}
# By class, each property with how it glides and its bounds.
const _PLAIN: Dictionary[String, Dictionary] = {
	"CanvasItem": {
		&"visible": [], &"modulate": _COLOR, &"self_modulate": _COLOR, &"show_behind_parent": [],
		&"z_index": [_Channel._Glide.NONE, RenderingServer.CANVAS_ITEM_Z_MIN, RenderingServer.CANVAS_ITEM_Z_MAX],
	},
	"Node3D": {&"visible": []},
	"Sprite2D": _SHEET,
	"Sprite3D": _SHEET,
	"SpriteBase3D": {&"modulate": _COLOR},
	"Label3D": {&"modulate": _COLOR},
	"Polygon2D": {&"color": _COLOR},
	"ColorRect": {&"color": _COLOR},
	"Line2D": {&"default_color": _COLOR},
	"Light2D": {&"enabled": [], &"color": _COLOR, &"energy": _COLOR},
	"Light3D": {&"light_color": _COLOR, &"light_energy": _COLOR},
	"GeometryInstance3D": {&"transparency": [_STRAIGHT, 0.0, 1.0]},
	"ProgressBar": {&"value": [_STRAIGHT]},
	"TextureProgressBar": {&"value": [_STRAIGHT]},
	"AudioStreamPlayer2D": _SOUND,
	"AudioStreamPlayer3D": _SOUND,
}
# They draw nothing, so where they are matters only if a child does.
const _UNSEEN: PackedStringArray = [
	"CollisionShape2D", "CollisionShape3D", "CollisionPolygon2D", "CollisionPolygon3D", "Area2D", "Area3D",
	"RayCast2D", "RayCast3D", "ShapeCast2D", "ShapeCast3D", "Camera2D", "Camera3D", "SpringArm3D", "Marker2D", "Marker3D",
	"AudioListener2D", "AudioListener3D", "RemoteTransform2D", "RemoteTransform3D", "SkeletonModifier3D",
	"VisibleOnScreenNotifier2D", "VisibleOnScreenNotifier3D", "PhysicalBone3D", "Timer", "AudioStreamPlayer",
]
const _PARTICLES: PackedStringArray = ["CPUParticles2D", "CPUParticles3D", "GPUParticles2D", "GPUParticles3D"]
const _WHOLE_SCREEN: PackedStringArray = ["CanvasLayer", "CanvasModulate", "DirectionalLight2D", "DirectionalLight3D", "Window"]

static var _plain_by_class: Dictionary[String, Dictionary] = {}


## Returns the channels by their keys, in the order in which to show them. [param listed] holds more
## properties, such as "Sprite:modulate", which are not bounded.
static func of(root: Node, automatic: bool = true, listed: Array[String] = []) -> Dictionary[String, _Channel]:
	var found: Array[_Channel] = []
	if automatic:
		_gather(root, root, ".", found)
	var by_path: Dictionary[String, _Channel] = {}
	for channel: _Channel in found:
		by_path[channel.path] = channel
	var named: Array[_Channel] = []
	for path: String in listed:
		var channel: _Channel = by_path[path] if by_path.has(path) else of_path(root, path)
		if channel != null and fits(path):
			channel.least = null
			by_path[path] = channel
			named.append(channel)
	named.append_array(found.filter(func(each: _Channel) -> bool: return each.property in _NAMED and fits(each.path)))
	for channel: _Channel in named.slice(0, MAX_NAMED):
		channel.is_named = true
	var by_key: Dictionary[String, _Channel] = {}
	for channel: _Channel in by_path.values():
		by_key[channel.key()] = channel
	return by_key


## Returns null for a property that is missing, or of a type that is not synced.
static func of_path(root: Node, path: String) -> _Channel:
	var node := root.get_node_or_null(path.get_slice(":", 0))
	var property := path.get_slice(":", 1)
	if node == null:
		return null
	for channel: _Channel in _of_playing(node):
		if channel.property == property:
			channel.path = path
			return channel
	if typeof(node.get(property)) not in PLAIN_TYPES:
		return null
	var plain := _Channel.new(node, property)
	plain.path = path
	return plain


static func fits(path: String) -> bool:
	return path.to_utf8_buffer().size() <= MAX_NAME_BYTES


## Whether a node is drawn over the whole screen of whoever has it, as a HUD is.
static func is_of_screen(node: Node) -> bool:
	return _is_any(node, _WHOLE_SCREEN) or (node is CanvasItem and node.get_parent() is Node3D)


# Returns whether anything at or below the node can be seen.
static func _gather(node: Node, root: Node, path: String, found: Array[_Channel]) -> bool:
	var below: Array[_Channel] = []
	var is_seen := node == root or _is_drawn(node) or (node.get_child_count() == 0 and not _is_any(node, _UNSEEN))
	for child: Node in node.get_children():
		# Godot numbers a node that was given no name, and differently in each game.
		if not is_of_screen(child) and not child.name.begins_with("@") and not child.is_in_group(_Listed.SYNCED_GROUP):
			is_seen = _gather(child, root, str(child.name) if node == root else path.path_join(child.name), below) or is_seen
	if is_seen:
		for channel: _Channel in _of_node(node, root):
			channel.path = "%s:%s" % [path, channel.property]
			found.append(channel)
	found.append_array(below)
	return is_seen


static func _is_drawn(node: Node) -> bool:
	return node.get_class() not in ["Node", "Node2D", "Node3D"] and not _is_any(node, _UNSEEN)


static func _of_node(node: Node, root: Node) -> Array[_Channel]:
	var channels: Array[_Channel] = []
	for property: StringName in [&"texture", &"sprite_frames"]:
		var picture: Variant = node.get(property) if _is_sprite(node) else null
		if picture is Resource:
			var resource: Resource = picture
			if _Paint._Picture.is_file(resource):
				channels.append(_Paint._Picture.new(node, property))
	channels.append_array(_of_playing(node))
	var plain := _plain_of(node)
	for property: StringName in plain:
		var channel := _Channel.new(node, property)
		var how: Array = plain[property]
		if not how.is_empty():
			channel.glide = how[0]
		if how.size() > 1:
			channel.least = how[1]
			channel.most = how[2]
		channels.append(channel)
	if node is Sprite2D or node is Sprite3D:
		channels.append(_Frame.new(node, &"frame"))
	elif _is_any(node, _PARTICLES):
		channels.append(_Emitting.new(node, &"emitting"))
	elif node is AnimationTree:
		channels.append_array(_Trees.of(node as AnimationTree))
	if node == root and (node is Node2D or node is Node3D):
		channels.append(_Pose.of_root(node))
		channels.append(_Pose._Heading.new(node))
	elif (node is Node2D or node is Node3D) and node is not BoneAttachment3D and node.get_parent() is not SpringArm3D:
		channels.append_array(_Pose.of_part(node, root))
	return channels + _Paint.of_materials(node)


static func _of_playing(node: Node) -> Array[_Channel]:
	if node is AnimatedSprite2D or node is AnimatedSprite3D:
		return _Animations.of_sprite(node)
	if node is AnimationPlayer:
		return _Animations.of_player(node as AnimationPlayer)
	return []


static func _plain_of(node: Node) -> Dictionary:
	if not _plain_by_class.has(node.get_class()):
		var plain: Dictionary = _SPRITE.duplicate() if _is_sprite(node) else {}
		for engine_class: String in _PLAIN:
			if node.is_class(engine_class):
				plain.merge(_PLAIN[engine_class])
		_plain_by_class[node.get_class()] = plain
	return _plain_by_class[node.get_class()]


static func _is_sprite(node: Node) -> bool:
	return node is Sprite2D or node is AnimatedSprite2D or node is SpriteBase3D


static func _is_any(node: Node, classes: PackedStringArray) -> bool:
	for engine_class: String in classes:
		if node.is_class(engine_class):
			return true
	return false


class _Frame extends _Channel:
	func write(value: Variant) -> void:
		super(clamp(value, 0, node.get(&"hframes") * node.get(&"vframes") - 1))


class _Emitting extends _Channel:
	# A burst ends by itself, and may still be under way when the next begins.
	func write(value: Variant) -> void:
		if not node.get(&"one_shot"):
			super(value)
		elif value:
			node.call(&"restart")
