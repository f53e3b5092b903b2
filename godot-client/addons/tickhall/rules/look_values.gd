@tool
## Finds, reads and writes cosmetic properties, each named like "Sprite:flip_h" from a player's root.

const _Nodes := preload("../export/nodes.gd")

# An animated sprite has no such property, only methods.
const _PLAYING := "playing"
const _PLAIN_TYPES: Array[int] = [
	TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME,
	TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_VECTOR3, TYPE_VECTOR3I, TYPE_COLOR,
]


## Returns the properties that say which animation plays, and which way it faces.
static func of_animation(root: Node) -> Array[String]:
	var paths: Array[String] = []
	for node in _Nodes.all(root):
		var names := PackedStringArray()
		if _is_animated_sprite(node):
			names = ["animation", _PLAYING, "flip_h"]
		elif node is Sprite2D or node is Sprite3D:
			names = ["flip_h"]
		elif node is AnimationPlayer:
			names = ["current_animation"]
		for property in names:
			paths.append("%s:%s" % [root.get_path_to(node), property])
	return paths


## Returns the properties that the inspector offers.
static func choices(root: Node) -> PackedStringArray:
	var paths := PackedStringArray()
	var of_any_node := ClassDB.class_get_property_list("Node").map(func(each: Dictionary) -> String: return each.name)
	for node in _Nodes.all(root):
		for property in node.get_property_list():
			var shown: bool = property.usage & PROPERTY_USAGE_EDITOR != 0 and property.type in _PLAIN_TYPES
			if shown and property.name not in of_any_node and not _Nodes.is_a(node, "Tickhall"):
				paths.append("%s:%s" % [root.get_path_to(node), property.name])
	return paths


## Returns null for a property that is missing, or of a type that is not synced.
static func read(root: Node, path: String) -> Variant:
	var node := root.get_node_or_null(path.get_slice(":", 0))
	var property := path.get_slice(":", 1)
	if node == null:
		return null
	var value: Variant = node.call(&"is_playing") if property == _PLAYING and _is_animated_sprite(node) else node.get(property)
	return value if typeof(value) in _PLAIN_TYPES else null


## The value comes from another player, so one that does not fit is ignored.
static func write(root: Node, path: String, value: Variant) -> void:
	var present: Variant = read(root, path)
	if present == null or typeof(present) != typeof(value) or present == value or not _is_finite(value):
		return
	var node := root.get_node(path.get_slice(":", 0))
	var property := path.get_slice(":", 1)
	if _is_animated_sprite(node) and property in ["animation", _PLAYING]:
		var frames: SpriteFrames = node.get(&"sprite_frames")
		if frames == null or not frames.has_animation(str(node.get(&"animation") if property == _PLAYING else value)):
			return
		if property == _PLAYING:
			node.call(&"play" if value else &"pause")
			return
	if node is AnimationPlayer and property == "current_animation" and value != "" and not node.call(&"has_animation", value):
		return
	node.set(property, value)


static func _is_finite(value: Variant) -> bool:
	if value is float or value is Vector2 or value is Vector3 or value is Color:
		return value - value == value * 0.0
	return true


static func _is_animated_sprite(node: Node) -> bool:
	return node is AnimatedSprite2D or node is AnimatedSprite3D
