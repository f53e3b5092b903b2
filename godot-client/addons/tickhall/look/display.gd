extends RefCounted
## Shows on a copy what a capture.gd told of its original. The values may come from anyone, so each is checked and bounded.

const _Channel := preload("channel.gd")
const _Channels := preload("channels.gd")
const _Pose := preload("pose_channels.gd")

# A glide outlasts the interval, so that the next value finds it still moving.
const _GLIDE_INTERVALS: float = 1.25
# A value that follows a longer silence is a jump, such as an arm that changes sides.
const _STREAM_INTERVALS: float = 3.0

var _root: Node
var _interval: float
var _automatic: bool
var _listed: Array[String]
var _channels: Dictionary[String, _Channel] = {}
var _waiting: Dictionary[String, Variant] = {}
var _heard_at: Dictionary[_Channel, float] = {}
var _glides: Dictionary[_Channel, _Glide] = {}


## [param interval] is the seconds between two values of something that moves.
func _init(root: Node, interval: float = 0.1, automatic: bool = true, listed: Array[String] = []) -> void:
	_root = root
	_interval = interval
	_automatic = automatic
	_listed = listed


## Takes a value, for the next [method advance]. A key or a value that does not fit is ignored.
func receive(key: String, value: Variant) -> void:
	_waiting[key] = value


## Shows the look at a time in seconds. The copy must be ready. Returns whether it needs the next frame too.
func advance(now: float) -> bool:
	if not _waiting.is_empty():
		_show_waiting(now)
	for channel: _Channel in _glides.keys():
		if not is_instance_valid(channel.node):
			_glides.erase(channel)
			continue
		var glide := _glides[channel]
		var share := (now - glide.since) / (_interval * _GLIDE_INTERVALS)
		glide.shown = channel.between(glide.from, channel.known, share)
		channel.write(glide.shown)
		if share >= 1.0 and channel is not _Pose._Offset:
			_glides.erase(channel)
	return not _glides.is_empty()


func _show_waiting(now: float) -> void:
	if _channels.is_empty():
		_channels = _Channels.of(_root, _automatic, _listed)
	# In the channels' order, since a frame must fit its sheet, and an animation its frames.
	for key: String in _waiting.keys() if _waiting.size() == 1 else _channels.keys():
		if _waiting.has(key) and _channels.has(key) and is_instance_valid(_channels[key].node):
			_show(_channels[key], _channels[key].admit(_waiting[key]), now)
	_waiting.clear()


func _show(channel: _Channel, value: Variant, now: float) -> void:
	if value == null:
		return
	var before: Variant = _glides[channel].shown if _glides.has(channel) else channel.known
	var is_stream: bool = now - _heard_at.get(channel, -INF) < _interval * _STREAM_INTERVALS
	channel.known = value
	_heard_at[channel] = now
	if channel.glide == _Channel._Glide.NONE:
		channel.write(value)
	else:
		_glides[channel] = _Glide.new(before, now if is_stream else -INF)


class _Glide:
	var from: Variant
	var shown: Variant
	var since: float

	func _init(start: Variant, at: float) -> void:
		from = start
		shown = start
		since = at
