@tool
## Finds what moves in a scene, so that none of it is frozen into a wall.

const _Nodes := preload("nodes.gd")

const _MOTION: PackedStringArray = ["position", "rotation", "rotation_degrees", "scale", "skew", "transform"]
## A door that an animation switches or reshapes is no fixed wall either.
const _COLLISION: PackedStringArray = ["disabled", "shape", "polygon", "one_way_collision", "collision_layer", "enabled", "collision_enabled"]

var _driven: Dictionary[Node, String] = {}


func _init(nodes: Array[Node]) -> void:
	for node in nodes:
		if node is AnimationMixer:
			_add_animated(node as AnimationMixer)
		elif node is RemoteTransform2D:
			_add(node.get_node_or_null((node as RemoteTransform2D).remote_path), "a RemoteTransform2D")


## Returns what moves [param node], or "" if it stands still.
func cause(node: Node) -> String:
	while node != null:
		if node in _driven:
			return _driven[node]
		if node is PathFollow2D or node is AnimatableBody2D or node is Parallax2D or node is ParallaxLayer \
				or _Nodes.is_free_body(node) or _Nodes.is_a(node, "TickhallTrap"):
			return "the %s %s" % [_Nodes.classes_of(node)[0], node.name]
		node = node.get_parent()
	return ""


func _add_animated(mixer: AnimationMixer) -> void:
	var base := mixer.get_node_or_null(mixer.root_node)
	if base == null:
		return
	for name in mixer.get_animation_list():
		if name == "RESET":
			continue
		var animation := mixer.get_animation(name)
		for track in animation.get_track_count():
			var path := animation.track_get_path(track)
			if path.get_subname_count() == 0:
				continue
			var node := base.get_node_or_null(NodePath(path.get_concatenated_names()))
			var property := path.get_subname(0).trim_prefix("global_")
			if property in _MOTION or (property in _COLLISION and _shapes_a_wall(node)):
				_add(node, "the animation %s" % name)


static func _shapes_a_wall(node: Node) -> bool:
	var body := node.get_parent() if node is CollisionShape2D or node is CollisionPolygon2D else node
	return body is StaticBody2D or body is TileMapLayer


func _add(node: Node, why: String) -> void:
	if node is CollisionShape2D or node is CollisionPolygon2D:
		node = node.get_parent()
	if node != null:
		_driven[node] = why
