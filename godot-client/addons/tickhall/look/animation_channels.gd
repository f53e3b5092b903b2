@tool
## The channels of animated sprites and of AnimationPlayers. They tell what plays, and each copy plays it itself.

const _Channel := preload("channel.gd")

const _FASTEST: float = 16.0


static func of_sprite(sprite: Node) -> Array[_Channel]:
	var rest := _RestingFrame.new(sprite, &"frame")
	var playing := _SpritePlaying.new(sprite, &"playing")
	var animation := _SpriteAnimation.new(sprite, &"animation")
	playing.rest = rest
	animation.playing = playing
	var replays := _SpriteReplays.new(sprite, &"replays")
	replays.playing = playing
	return [animation, playing, rest, _Speed.new(sprite, &"speed", _Channel._Glide.STRAIGHT, -_FASTEST, _FASTEST), replays]


static func of_player(player: AnimationPlayer) -> Array[_Channel]:
	var current := _CurrentAnimation.new(player, &"current_animation")
	var replays := _PlayerReplays.new(player, &"replays")
	replays.playing = current
	return [_Speed.new(player, &"speed", _Channel._Glide.STRAIGHT, -_FASTEST, _FASTEST), current, replays]


## The frame of a sprite that does not play.
class _RestingFrame extends _Channel:
	## Where an animation rests by itself: a loop at its first frame, and any other at its last.
	const USUAL: int = -1

	var _wanted: Variant

	func _init(sprite: Node, which: StringName) -> void:
		super(sprite, which)
		is_plain = false
		_wanted = USUAL if read() == null else read()

	func read() -> Variant:
		if node.call(&"is_playing"):
			return null
		return USUAL if node.get(&"frame") == _usual() else node.get(&"frame")

	func admit(value: Variant) -> Variant:
		return value if value is int else null

	func write(value: Variant) -> void:
		_wanted = value
		settle()

	func settle() -> void:
		if not node.call(&"is_playing"):
			node.set(&"frame", _usual() if _wanted == USUAL else _wanted)

	func frames_with(animation: StringName) -> SpriteFrames:
		var frames: SpriteFrames = node.get(&"sprite_frames")
		return frames if frames != null and frames.has_animation(animation) else null

	func _usual() -> int:
		var animation: StringName = node.get(&"animation")
		var frames := frames_with(animation)
		return 0 if frames == null or frames.get_animation_loop(animation) else maxi(frames.get_frame_count(animation) - 1, 0)


class _SpriteAnimation extends _Channel:
	var playing: _SpritePlaying

	func admit(value: Variant) -> Variant:
		return value if value is StringName and playing.rest.frames_with(str(value)) != null else null

	func write(value: Variant) -> void:
		node.set(property, value)
		# The last one may have ended here a moment before it did in the original.
		if is_same(playing.known, true):
			node.call(&"play")
		playing.rest.settle()


class _SpritePlaying extends _Channel:
	var rest: _RestingFrame

	func _init(sprite: Node, which: StringName) -> void:
		super(sprite, which)
		is_plain = false

	func read() -> Variant:
		return node.call(&"is_playing")

	func write(value: Variant) -> void:
		if rest.frames_with(str(node.get(&"animation"))) != null:
			node.call(&"play" if value else &"pause")
			rest.settle()


## Negative for what plays backward.
class _Speed extends _Channel:
	func _init(whose: Node, which: StringName, how: _Glide, low: float, high: float) -> void:
		super(whose, which, how, low, high)
		is_plain = false

	func read() -> Variant:
		if node.call(&"is_playing"):
			return node.call(&"get_playing_speed")
		return node.get(&"speed_scale") if seen == null else seen

	func write(value: Variant) -> void:
		node.set(&"speed_scale", value)


## The name of what plays, or "" once a loop is stopped. Any other animation rests in a pose, which is
## an int: a digest of its name, then thousandths of its length.
class _CurrentAnimation extends _Channel:
	const _DIGEST_BITS: int = 20
	const _DIGEST_MASK: int = (1 << _DIGEST_BITS) - 1

	func _init(player: AnimationPlayer, which: StringName) -> void:
		super(player, which)
		is_plain = false

	func read() -> Variant:
		var player: AnimationPlayer = node
		var assigned: String = player.assigned_animation
		if player.is_playing() or not player.has_animation(assigned):
			return player.current_animation
		var animation := player.get_animation(assigned)
		if animation.loop_mode != Animation.LOOP_NONE:
			return player.current_animation
		var share: float = player.current_animation_position / animation.length if animation.length > 0.0 else 1.0
		return assigned.hash() & _DIGEST_MASK | roundi(share * 1000.0) << _DIGEST_BITS

	func admit(value: Variant) -> Variant:
		if value is String or value is StringName:
			return value if str(value).is_empty() or (node as AnimationPlayer).has_animation(str(value)) else null
		return value if value is int else null

	func write(value: Variant) -> void:
		var player: AnimationPlayer = node
		if value is int:
			var pose: int = value
			_rest(player, pose)
		elif str(value).is_empty():
			player.stop()
		elif str(value) != player.current_animation:
			player.play(str(value), -1.0, 1.0, player.speed_scale < 0.0)

	static func _rest(player: AnimationPlayer, pose: int) -> void:
		for title: String in player.get_animation_list():
			if title.hash() & _DIGEST_MASK == pose & _DIGEST_MASK:
				player.play(title, 0.0)
				player.seek(player.get_animation(title).length * clampf((pose >> _DIGEST_BITS) / 1000.0, 0.0, 1.0), true, true)
				player.pause()


## Counts how often an animation that does not loop began again before anyone was told that it had ended.
class _Replays extends _Channel:
	var playing: _Channel

	var _count: int = 0
	var _title: String
	var _progress: float

	func _init(whose: Node, which: StringName) -> void:
		super(whose, which)
		is_plain = false

	func count(title: String, progress: float, counts: bool) -> int:
		if counts and title == _title and progress < _progress and node.call(&"get_playing_speed") > 0.0:
			_count += 1
		_title = title
		_progress = progress
		return _count


class _SpriteReplays extends _Replays:
	func read() -> Variant:
		if not node.call(&"is_playing"):
			return _count
		var title: String = node.get(&"animation")
		var frames: SpriteFrames = node.get(&"sprite_frames")
		var frame: int = node.get(&"frame")
		var is_once := frames != null and frames.has_animation(title) and not frames.get_animation_loop(title)
		return count(title, frame, is_once and is_same(playing.known, true))

	func write(_value: Variant) -> void:
		if is_same(playing.known, true) and node.get(&"sprite_frames") != null:
			node.call(&"stop")
			node.call(&"play")


class _PlayerReplays extends _Replays:
	func read() -> Variant:
		var player: AnimationPlayer = node
		var title: String = player.current_animation
		if not player.has_animation(title):
			return _count
		var is_once := player.get_animation(title).loop_mode == Animation.LOOP_NONE
		return count(title, player.current_animation_position, is_once and str(playing.known) == title)

	func write(_value: Variant) -> void:
		var player: AnimationPlayer = node
		var title := str(playing.known)
		if playing.known is not int and player.has_animation(title):
			player.stop(true)
			player.play(title)
