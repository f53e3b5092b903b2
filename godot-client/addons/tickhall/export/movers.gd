@tool
## Finds what moves in a scene, so that none of it is frozen into a wall.

enum _Cause { NONE, CHARACTER, RIGID_BODY, PARALLAX, TRACK, PLATFORM, FOLLOWING, ANIMATION, SWITCHING, SYNC }

const _Nodes := preload("nodes.gd")
const _Warnings := preload("warnings.gd")

const _USE_A_LIFT := "; use a TickhallLift for a platform, or a TickhallWall for a door"
const _WALL_ADVICE: Dictionary[_Cause, String] = {
	_Cause.CHARACTER: "a character is not a wall, and is left out, which " + _Warnings.HARMLESS,
	_Cause.RIGID_BODY: "a rigid body is not a wall, and is left out, which " + _Warnings.HARMLESS + "; if it never moves, make it a StaticBody2D",
	_Cause.PARALLAX: "it scrolls with a parallax layer, and is left out; if it is a wall, move it out of that layer",
	_Cause.TRACK: "it moves with a lift or a trap, and is left out; to carry players, give its shapes to a TickhallLift itself",
	_Cause.PLATFORM: "it moves as an AnimatableBody2D, and is left out" + _USE_A_LIFT,
	_Cause.FOLLOWING: "it moves with a PathFollow2D or a RemoteTransform2D, and is left out; use a TickhallLift",
	_Cause.ANIMATION: "it moves with an animation, and is left out" + _USE_A_LIFT,
	_Cause.SYNC: "a TickhallSync may move or free it, so it is left out, and stops no player whom the server moves; for a door, use a TickhallWall",
	_Cause.SWITCHING: "an animation switches its collision, so it is left out; use a TickhallWall",
}
const _TRACKS_3D: Array[Animation.TrackType] = [Animation.TYPE_POSITION_3D, Animation.TYPE_ROTATION_3D, Animation.TYPE_SCALE_3D]
const _MOTION: PackedStringArray = ["position", "rotation", "rotation_degrees", "scale", "skew", "transform"]
## A door that an animation switches or reshapes is no fixed wall either.
const _COLLISION: PackedStringArray = ["disabled", "shape", "polygon", "one_way_collision", "collision_layer", "enabled", "collision_enabled"]

var _driven: Dictionary[Node, _Cause] = {}


## Returns what to say of a wall that is left out because it moves.
static func wall_advice(why: _Cause) -> String:
	return _WALL_ADVICE[why]


func _init(nodes: Array[Node]) -> void:
	for node in nodes:
		if node is AnimationMixer:
			_add_animated(node as AnimationMixer)
		elif _Nodes.is_a(node, "TickhallSync"):
			_add(node.get_parent(), _Cause.SYNC)
		elif node is RemoteTransform2D or node is RemoteTransform3D:
			_add(node.get_node_or_null(str(node.get(&"remote_path"))), _Cause.FOLLOWING)


## Returns what moves [param node].
func cause(node: Node) -> _Cause:
	while node != null:
		var own := _own_cause(node)
		if own != _Cause.NONE:
			return own
		node = node.get_parent()
	return _Cause.NONE


func _own_cause(node: Node) -> _Cause:
	if _Nodes.is_free_body(node):
		return _Cause.CHARACTER if node is CharacterBody2D or node is CharacterBody3D else _Cause.RIGID_BODY
	if _Nodes.is_a(node, "TickhallLift") or _Nodes.is_a(node, "TickhallTrap"):
		return _Cause.TRACK
	if node in _driven:
		return _driven[node]
	if node is Parallax2D or node is ParallaxLayer:
		return _Cause.PARALLAX
	if node is PathFollow2D or node is PathFollow3D:
		return _Cause.FOLLOWING
	return _Cause.PLATFORM if node is AnimatableBody2D or node is AnimatableBody3D else _Cause.NONE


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
				if animation.track_get_type(track) in _TRACKS_3D:
					_add(base.get_node_or_null(path), _Cause.ANIMATION)
				continue
			var node := base.get_node_or_null(NodePath(path.get_concatenated_names()))
			var property := path.get_subname(0).trim_prefix("global_")
			if property in _MOTION:
				_add(node, _Cause.ANIMATION)
			elif property in _COLLISION and _shapes_a_wall(node):
				_add(node, _Cause.SWITCHING)


static func _shapes_a_wall(node: Node) -> bool:
	var body := node.get_parent() if _is_shape(node) else node
	return body is StaticBody2D or body is StaticBody3D or body is TileMapLayer


static func _is_shape(node: Node) -> bool:
	return node is CollisionShape2D or node is CollisionPolygon2D or node is CollisionShape3D or node is CollisionPolygon3D


func _add(node: Node, why: _Cause) -> void:
	if _is_shape(node):
		node = node.get_parent()
	if node != null:
		_driven[node] = why
