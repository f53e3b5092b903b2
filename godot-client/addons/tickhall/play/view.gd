extends RefCounted
## One room as this player sees it: snapshots in, entities at render time out.

const _Decoder := preload("decoder.gd")
const _Playhead := preload("playhead.gd")
const _RenderDelay := preload("render_delay.gd")
const _Snapshot := preload("snapshot.gd")
const _Timeline := preload("timeline.gd")
const _Trajectory := preload("trajectory.gd")
const _Vectors := preload("../vectors.gd")
const _Wire := preload("wire.gd")

# What is read after a frame this long says nothing about the network.
const _FROZEN_USEC: int = 250_000
# When this much time passes between two frames, all that waits is the past.
const _SLEPT_USEC: int = 1_000_000

var decoder: _Decoder = _Decoder.new()
var timeline: _Timeline = _Timeline.new(decoder.world.playhead)
var delay: _RenderDelay = _RenderDelay.new()

var _clock: TickhallClock
var _start_usec: int = 0
var _drawn_at: int = -1
var _drawn_now: int = 0
var _newest_stamp: int = 0
var _newest_came_at: int = 0
var _predicted: _Trajectory


func _init(clock: TickhallClock) -> void:
	_clock = clock
	decoder.welcomed.connect(_on_welcome)
	decoder.snapshot_read.connect(_on_snapshot)


## The server's time, in seconds, of what is drawn.
func render_time() -> float:
	return _start_usec / 1e6 + decoder.world.playhead.tick / _Playhead.TICKS_PER_SECOND


## Moves the world to this frame's render time.
func draw() -> void:
	if not _clock.is_ready:
		return
	var local: int = _clock._local_usec()
	# A sleeping phone's clock stands still, and a snapshot proves that before the clock snaps.
	var now: int = maxi(_clock.now_usec(), _newest_stamp + local - _newest_came_at)
	var has_slept: bool = _drawn_at >= 0 and now - _drawn_now > _SLEPT_USEC
	if _drawn_at < 0:
		delay.start(_clock.latency)
	else:
		delay.advance(mini(local - _drawn_at, _FROZEN_USEC) / 1e6)
	_drawn_at = local
	_drawn_now = now
	var since_start: float = now - _start_usec - delay.seconds * 1e6
	if has_slept:
		since_start = maxf(since_start, _newest_stamp - _start_usec)
	timeline.advance(since_start / _Playhead.TICK_USEC)


## Shows the local player where this client has it, and not where the server had it.
func place_me(position: Variant, velocity: Variant) -> void:
	var me: TickhallEntity = timeline.roster.me
	if me == null:
		return
	var playhead: _Playhead = decoder.world.playhead
	if _predicted == null:
		_predicted = _Trajectory.new(me.id, playhead)
		me._trajectory = _predicted
	_predicted.follow(_Vectors.widened(position), Vector3.ZERO, playhead.tick)
	_predicted.velocity = _Vectors.widened(velocity)
	_predicted.turn(decoder.world.own.rotation(), playhead.tick, playhead.tick)


func _on_welcome(start_usec: int, _received: int, details: Dictionary) -> void:
	_start_usec = start_usec
	if timeline.roster.me != null or decoder.world.own == null:
		return
	var me: TickhallEntity = TickhallEntity.new(decoder.world.own)
	me.is_me = true
	me.kind = _Wire.PLAYER_KIND
	me.name = details.get("name", "")
	timeline.roster.me = me


func _on_snapshot(snapshot: _Snapshot) -> void:
	var stamp: int = _start_usec + snapshot.tick * _Playhead.TICK_USEC
	_newest_stamp = stamp
	_newest_came_at = _clock._local_usec()
	_clock._saw_server_time(stamp)
	if _clock.is_ready and _drawn_at >= 0 and _clock._local_usec() - _drawn_at < _FROZEN_USEC:
		delay.observe((_clock.now_usec() - stamp) / 1e6)
	timeline.add(snapshot)
