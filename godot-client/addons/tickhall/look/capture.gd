extends RefCounted
## Watches how a scene looks, and tells what its copies cannot know. A display.gd shows that on each.
##
## Make it before the scene is ready: whatever is still as it was then is never told.

const _Animated := preload("animated.gd")
const _Channel := preload("channel.gd")
const _Channels := preload("channels.gd")
const _Glance := preload("glance.gd")
const _Listed := preload("../sync/listed.gd")
const _Pose := preload("pose_channels.gd")

## How many keys are ever used, apart from those that are paths.
const MAX_KEYS: int = 128

## Whether the root's rotation is told. Leave it off where the entity's own rotation follows the root's.
var tells_heading: bool = false:
	set(value):
		if value != tells_heading:
			_glance = null
		tells_heading = value

var _root: Node
var _automatic: bool
var _listed: Array[String]
var _channels: Array[_Channel] = []
# Null until the next poll. It covers all channels but those that must be read each time.
var _glance: _Glance
var _always_read: Array[_Channel] = []
var _keys: Dictionary[_Channel, String] = {}
var _animated: _Animated
# True for a channel that is told even if it is as it was.
var _due: Dictionary[_Channel, bool] = {}
var _told: Dictionary[_Channel, bool] = {}
var _unnamed: int = 0
# Left by an animation that has played once, as a sword is by drawing it.
var _leftovers: Dictionary[_Channel, bool] = {}


func _init(root: Node, automatic: bool = true, listed: Array[String] = []) -> void:
	_root = root
	_automatic = automatic
	_listed = listed.duplicate()
	find_new_parts()


## Watches other things from now on, if the settings are new.
func configure(automatic: bool, listed: Array[String]) -> void:
	if automatic != _automatic or listed != _listed:
		_automatic = automatic
		_listed = listed.duplicate()
		for table: Dictionary in [_keys, _due, _told, _leftovers]:
			table.clear()
		_channels.clear()
		_unnamed = 0
	find_new_parts()


## Watches the nodes that were added since, such as by _ready.
func find_new_parts() -> void:
	_animated = _Animated.new(_root)
	_glance = null
	var watched: Dictionary[String, bool] = {}
	for channel: _Channel in _channels:
		watched[channel.path] = true
	for path: String in _private_paths():
		watched[path] = true
	var found := _Channels.of(_root, _automatic, _listed)
	for key: String in found:
		var channel := found[key]
		if not watched.has(channel.path):
			channel.seen = channel.read()
			channel.known = channel.seen
			channel.sent = channel.seen
			_channels.append(channel)
			_keys[channel] = key
			if channel.is_named:
				_due[channel] = true


## Counts as changed whatever differs in [param fresh], which is what a copy starts as.
func compare_with(fresh: Node) -> void:
	var theirs := _Channels.of(fresh, _automatic, _listed)
	for channel: _Channel in _channels:
		var twin: _Channel = theirs.get(_keys[channel])
		if twin != null and _is_told(channel) and not channel.is_near(twin.read(), channel.seen):
			_due[channel] = true


## Looks for changes. [param is_shared] takes a property's name, and says whether each copy has made that change too.
func poll(is_shared: Callable = Callable()) -> void:
	if _glance == null:
		_prepare_glance()
	for channel: _Channel in _channels if _glance.renew() else _always_read:
		var value: Variant
		if not is_instance_valid(channel.node):
			value = false if channel.property == &"visible" else channel.seen
		else:
			value = channel.node.get(channel.property) if channel.is_plain else channel.read()
		if not is_same(value, channel.seen) and value != null:
			channel.seen = value
			_note(channel, is_shared)
	if not _leftovers.is_empty():
		_note_leftovers()
	_animated.note_playing()


## Returns a glance that will show when [method poll] or [method take] has work again, or null if none can.
func sufficient_glance() -> _Glance:
	return _glance if _always_read.is_empty() and _due.is_empty() and _leftovers.is_empty() else null


## Tells what has changed so far even if it changes back, since a copy's _ready may have changed it as well.
func insist() -> void:
	for channel: _Channel in _due:
		_due[channel] = true


## Has everything told again, as for a new entity, and also each key that [param is_held] is true for.
func start_over(is_held: Callable = Callable()) -> void:
	for channel: _Channel in _channels:
		if _told.has(channel) or (is_held.is_valid() and is_held.call(_keys[channel])):
			_due[channel] = true


## Returns the news as small Variants by key, and counts it as told. Keep the newest of each key for late
## joiners. A value that glides is told at most once in [param interval] seconds, by the clock [param now].
func take(now: float = 0.0, interval: float = 0.0) -> Dictionary:
	var news := {}
	if _due.is_empty():
		return news
	for channel: _Channel in _due.keys():
		if channel.glide != _Channel._Glide.NONE and now - channel.sent_at < interval:
			continue
		var is_news := _due[channel] or not channel.is_near(channel.seen, channel.known)
		_due.erase(channel)
		if is_news and channel.seen != null and _has_room_for(channel):
			news[_keys[channel]] = _shortened(channel.seen) if channel.glide != _Channel._Glide.NONE else channel.seen
			channel.known = channel.seen
			channel.sent = channel.seen
			channel.sent_at = now
	return news


func _prepare_glance() -> void:
	var covered: Array[_Channel] = []
	_always_read.clear()
	for channel: _Channel in _channels:
		if _is_told(channel):
			var is_covered := is_instance_valid(channel.node) and (channel.is_plain or channel.follows_property)
			(covered if is_covered else _always_read).append(channel)
	_glance = _Glance.new(covered)


# A look goes to everybody, so it must leave out what a TickhallSync sends to the owner alone.
func _private_paths() -> Array[String]:
	var paths: Array[String] = []
	var sync := TickhallSync._of(_root)
	for path: String in [] if sync == null else sync.private_properties:
		var listed := _Listed.new(_root, path)
		if listed.exists():
			paths.append("%s:%s" % [_root.get_path_to(listed.node), listed.property.get_subname(0)])
	return paths


func _note(channel: _Channel, is_shared: Callable) -> void:
	if not _is_told(channel):
		return
	if not channel.is_named:
		var animation := _animated.mover_of(channel)
		if animation != null and animation.loop_mode == Animation.LOOP_NONE:
			_leftovers[channel] = true
		if animation != null or (is_shared.is_valid() and is_shared.call(channel.property)):
			channel.known = channel.seen
			return
	_due[channel] = _due.get(channel, false)


func _note_leftovers() -> void:
	for channel: _Channel in _leftovers.keys():
		if not _animated.is_posed(channel):
			_leftovers.erase(channel)
			if not channel.is_near(channel.seen, channel.sent):
				_due[channel] = true


func _is_told(channel: _Channel) -> bool:
	return tells_heading or channel.is_named or channel is not _Pose._Heading


func _has_room_for(channel: _Channel) -> bool:
	if not _told.has(channel) and (channel.is_named or _unnamed < MAX_KEYS):
		_told[channel] = true
		_unnamed += int(not channel.is_named)
	return _told.has(channel)


# Godot writes a float in four bytes and not eight, if that loses nothing.
static func _shortened(value: Variant) -> Variant:
	return PackedFloat32Array([value])[0] if value is float else value
