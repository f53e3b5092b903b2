extends RefCounted
## One client and its server on simulated time, in microseconds.
##
## The client sees packets only at its frames, and its crystal is off. Clock samples share the link
## with a snapshot and its acknowledgement each tick, so spikes in those hold samples up too.

const SimulatedLink := preload("res://tests/harness/simulated_link.gd")
const TutorialClock := preload("tutorial_clock.gd")

const SECOND := 1_000_000
const TICK := 50_000
const MOST_HOLD := 33_000
const NEVER := 1 << 62

var clock := TickhallClock.new(_read_local)
## If set, it is fed the same replies.
var tutorial: TutorialClock
var up: SimulatedLink
var down: SimulatedLink
## True time since the start.
var elapsed := 0
## What the server's clock showed at the start.
var epoch := 1_800_000_000 * SECOND
var samples_sent := 0
var snaps: Array[float] = []

## Measured at every frame while the clock is ready, since the last forget().
var worst_error := 0
var worst_correction := 0
var backward_steps := 0

var _fps: int
var _crystal: float
var _random := RandomNumberGenerator.new()
var _local := 0
var _slept := 0
var _frame := 0
var _last_now := 0
var _next_tick := 0
# Pairs of a time and [t0, t1, t2]: replies that the server holds, then replies on their way.
var _held: Array[PackedInt64Array] = []
var _replies: Array[PackedInt64Array] = []
var _next_event := 0
var _snapshot_due := NEVER
var _snapshot_stamp := 0


func _init(link: String, fps: int, random_seed: int, crystal_ppm := 50.0) -> void:
	up = SimulatedLink.new(link, random_seed * 3)
	down = SimulatedLink.new(link, random_seed * 3 + 1)
	_random.seed = hash(random_seed * 3 + 2)
	_fps = fps
	_crystal = 1.0 + crystal_ppm / 1e6
	_next_tick = _random.randi_range(0, TICK)
	clock.snapped.connect(_on_snapped)


## Plays frames until the clock is ready.
func join() -> void:
	while not clock.is_ready and elapsed < 3600 * SECOND:
		run(1.0 / _fps)


## Plays frames for that long.
func run(seconds: float) -> void:
	for _index: int in roundi(seconds * _fps):
		_frame += 1
		var previous_local := _local
		_local = roundi(_frame * 1e6 / _fps)
		elapsed = int(_local / _crystal) + _slept
		if elapsed >= _next_event:
			_deliver()
		if clock._take_due_sample():
			_send_sample()
		if clock.is_ready:
			_measure(_local - previous_local)


## Suspends the client's machine, whose monotonic time stands still meanwhile.
func sleep(seconds: float) -> void:
	_slept += int(seconds * SECOND)


## Returns how far the clock is ahead of the server's.
func error() -> int:
	return clock.now_usec() - epoch - elapsed


## Starts the measurements afresh.
func forget() -> void:
	worst_error = 0
	worst_correction = 0
	backward_steps = 0


func _read_local() -> int:
	return _local


func _on_snapped(seconds: float) -> void:
	snaps.append(seconds)
	_last_now = 0


func _measure(frame_length: int) -> void:
	var now := clock.now_usec()
	worst_error = maxi(worst_error, absi(now - epoch - elapsed))
	if _last_now != 0:
		worst_correction = maxi(worst_correction, absi(now - _last_now - frame_length))
		backward_steps += int(now < _last_now)
	_last_now = now


func _send_sample() -> void:
	samples_sent += 1
	var received := up.arrival(elapsed)
	var answered := received + _random.randi_range(0, MOST_HOLD)
	if not _held.is_empty():
		answered = maxi(answered, _held[-1][0])
	_held.append(PackedInt64Array([answered, _local, epoch + received, epoch + answered]))
	_next_event = mini(_next_event, answered)


func _deliver() -> void:
	_serve()
	if _snapshot_due <= elapsed:
		_snapshot_due = NEVER
		clock._saw_server_time(_snapshot_stamp)
	while not _replies.is_empty() and _replies[0][0] <= elapsed:
		var reply: PackedInt64Array = _replies.pop_front()
		clock._add_sample(reply[1], reply[2], reply[3], _local)
		if tutorial:
			tutorial.add_sample(reply[1], reply[2], reply[3], _local)
	_next_event = mini(_next_tick, _snapshot_due)
	if not _held.is_empty():
		_next_event = mini(_next_event, _held[0][0])
	if not _replies.is_empty():
		_next_event = mini(_next_event, _replies[0][0])


# Puts on the link, in order, all that the server has sent by now.
func _serve() -> void:
	# A server stops sending to a client that does not acknowledge.
	_next_tick = maxi(_next_tick, elapsed - SECOND)
	while true:
		if not _held.is_empty() and _held[0][0] <= mini(elapsed, _next_tick):
			var reply: PackedInt64Array = _held.pop_front()
			reply[0] = down.arrival(reply[0])
			_replies.append(reply)
		elif _next_tick <= elapsed:
			var arrival := down.arrival(_next_tick)
			if _snapshot_due == NEVER:
				_snapshot_due = arrival
				_snapshot_stamp = epoch + _next_tick
			up.arrival(elapsed)
			_next_tick += TICK
		else:
			return
