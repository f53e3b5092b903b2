extends RefCounted
## Knows which channels a scene's animations move. Copies play those animations too, so such a change is not sent.

const _Channel := preload("channel.gd")

const _SAME: Dictionary[String, Array] = {
	"rotation_degrees": ["rotation"], "quaternion": ["rotation"], "basis": ["rotation", "scale"], "frame_coords": ["frame"],
	"transform": ["position", "rotation", "scale"], "speed_scale": ["speed"],
}
const _BY_TRACK_TYPE: Dictionary[int, String] = {
	Animation.TYPE_POSITION_3D: "position", Animation.TYPE_ROTATION_3D: "rotation", Animation.TYPE_SCALE_3D: "scale",
}

var _root: Node
var _mixers: Array[AnimationMixer] = []
# For each mixer, what it played at the last poll.
var _played: PackedStringArray = PackedStringArray()
# The paths that an animation moves, by its mixer's index and its name.
var _paths: Dictionary[String, Dictionary] = {}


func _init(root: Node) -> void:
	_root = root
	_mixers.assign(root.find_children("*", "AnimationMixer", true, false))
	_played.resize(_mixers.size())


## Ends a poll.
func note_playing() -> void:
	for index: int in _mixers.size():
		if is_instance_valid(_mixers[index]) and _mixers[index] is AnimationPlayer:
			_played[index] = str((_mixers[index] as AnimationPlayer).current_animation)


## Returns the animation that has moved a channel since the last poll, or null.
func mover_of(channel: _Channel) -> Animation:
	for index: int in _mixers.size():
		if not is_instance_valid(_mixers[index]) or not _mixers[index].active:
			continue
		var mixer := _mixers[index]
		var titles := mixer.get_animation_list() if mixer is AnimationTree else PackedStringArray([mixer.get(&"current_animation"), _played[index]])
		for title: String in titles:
			if _moves(index, title, channel):
				return mixer.get_animation(title)
	return null


## Whether a channel is part of an animation that a late joiner would play, or be posed in.
func is_posed(channel: _Channel) -> bool:
	for index: int in _mixers.size():
		if is_instance_valid(_mixers[index]) and _mixers[index] is AnimationPlayer:
			if _moves(index, (_mixers[index] as AnimationPlayer).assigned_animation, channel):
				return true
	return mover_of(channel) != null


func _moves(index: int, title: String, channel: _Channel) -> bool:
	if title.is_empty() or not _mixers[index].has_animation(title):
		return false
	var key := "%d:%s" % [index, title]
	if not _paths.has(key):
		_paths[key] = _paths_of(_mixers[index], _mixers[index].get_animation(title))
	return _paths[key].has(channel.path)


func _paths_of(mixer: AnimationMixer, animation: Animation) -> Dictionary:
	var paths := {}
	var base := mixer.get_node_or_null(mixer.root_node)
	for track: int in 0 if base == null else animation.get_track_count():
		var path := animation.track_get_path(track)
		var node := base.get_node_or_null(NodePath(path.get_concatenated_names()))
		if node == null or not animation.track_is_enabled(track):
			continue
		var properties := PackedStringArray([_BY_TRACK_TYPE.get(animation.track_get_type(track), "")])
		if path.get_subname_count() > 0:
			# On a skeleton, what follows the colon is a bone.
			properties = [path.get_subname(0), path.get_concatenated_subnames()]
			if _SAME.has(properties[0]):
				properties.append_array(_SAME[properties[0]])
		for property: String in properties:
			paths["%s:%s" % [_root.get_path_to(node), property]] = true
	return paths
