class_name TickhallClock
extends RefCounted
## The game server's time, as this client knows it.
##
## It is the engine's monotonic time plus an offset, so the system's date, a pause and
## [member Engine.time_scale] cannot move it. It corrects itself by running at most 2% fast or
## slow, and jumps only with [signal snapped]. A game only reads it.

## The clock jumped by [param seconds], because it was over 1.5 s off (as after the machine slept)
## or the player moved to another server. Times taken before do not compare with later ones.
signal snapped(seconds: float)

const _Bounds := preload("offset_bounds.gd")
const _Burst := preload("burst.gd")
const _Latency := preload("latency.gd")

const _BURST_INTERVAL_USEC := 100_000
const _STEADY_INTERVAL_USEC := 500_000
const _SLEW_USEC_PER_USEC := 0.02
const _SNAP_USEC := 1_500_000
# A clock that is far off does not wait for the whole burst, once this much is known.
const _EARLY_SNAP_SAMPLES := 5
const _EARLY_SNAP_ERROR_USEC := 150_000
# The n-th sample moves the aim by at most _PULL_USEC / n, or else _LEAST_PULL_USEC.
const _PULL_USEC := 40_000.0
const _LEAST_PULL_USEC := 200

## Whether [method now] can be trusted. It is true by the time a join returns. Read only.
var is_ready := false
## The time that a packet takes one way, in seconds, with spikes left out. Read only.
var latency := 0.0
## The most that [method now] can differ from the server's time, in seconds, on any route. The
## real error is far smaller unless one direction is slower than the other.
var error_bound: float:
	get:
		if _bounds.count == 0:
			return INF
		var local := _local_usec()
		var offset := _offset_at(local)
		return maxi(offset - _bounds.lower(local), _bounds.upper(local) - offset) / 1e6

var _source: Callable
var _bounds := _Bounds.new()
var _latency := _Latency.new()
var _burst := _Burst.new()
var _was_set := false
var _is_settled := false
# The offset was _offset at the local time _offset_time, and slews from there toward _aim.
var _offset := 0
var _offset_time := 0
var _aim := 0
var _last_sent := -_STEADY_INTERVAL_USEC
var _reset_time := 0


## [param source] returns monotonic local time in microseconds. Tests pass a simulated one.
func _init(source: Callable = Time.get_ticks_usec) -> void:
	_source = source


## Returns the server's time in seconds since the Unix epoch.
func now() -> float:
	return now_usec() / 1e6


## Returns the server's time in microseconds since the Unix epoch.
func now_usec() -> int:
	var local: int = _source.call()
	return local + _offset_at(local)


## Returns the local time in which samples are measured.
func _local_usec() -> int:
	return _source.call()


## Returns true when it is time to send a sample, and counts that sample as sent.
func _take_due_sample() -> bool:
	var local: int = _source.call()
	if local - _last_sent < (_BURST_INTERVAL_USEC if _burst.is_running else _STEADY_INTERVAL_USEC):
		return false
	_last_sent = local
	return true


## Takes a reply: sent at local time [param t0], received by the server at [param t1], answered
## at [param t2], and back at local time [param t3]. Impossible times are ignored.
func _add_sample(t0: int, t1: int, t2: int, t3: int) -> void:
	var round_trip := (t3 - t0) - (t2 - t1)
	if t0 < _reset_time or t2 < t1 or round_trip < 0:
		return
	if _bounds.contradicts(t2 - t3, t1 - t0, t0):
		_start_over()
	_bounds.add(t2 - t3, t1 - t0, t0)
	_latency.add(round_trip >> 1)
	latency = _latency.mean_usec() / 1e6
	_burst.add(round_trip >> 1)
	_steer(_local_usec())


## Takes a time that the server stamped on a packet. One from the future starts a new burst.
func _saw_server_time(usec: int) -> void:
	var local: int = _source.call()
	if _bounds.count > 0 and usec > local + _bounds.upper(local):
		_resync()


## Starts a new burst of samples, unless one is running.
func _resync() -> void:
	if not _burst.is_running:
		_burst = _Burst.new()


## Forgets the server, before sampling another. The clock runs on as it was, and snaps once it is
## ready again.
func _reset() -> void:
	is_ready = false
	_reset_time = _local_usec()
	_latency = _Latency.new()
	_start_over()


func _start_over() -> void:
	_bounds = _Bounds.new()
	_burst = _Burst.new()
	_is_settled = false


func _offset_at(local: int) -> int:
	var most := int((local - _offset_time) * _SLEW_USEC_PER_USEC)
	return _offset + clampi(_aim - _offset, -most, most)


func _steer(local: int) -> void:
	_offset = _offset_at(local)
	_offset_time = local
	var lower := _bounds.lower(local)
	var upper := _bounds.upper(local)
	var middle := lower + ((upper - lower) >> 1)
	if _is_settled:
		# While the route's latency changes, the tightest bounds come from very few samples and
		# their middle swings. The true offset only creeps, so the aim need not follow the swing.
		var pull := maxi(int(_PULL_USEC / _bounds.count), _LEAST_PULL_USEC)
		_aim = clampi(clampi(middle, _aim - pull, _aim + pull), lower, upper)
	else:
		_aim = middle
		_is_settled = not _burst.is_running

	if is_ready:
		var is_close := (upper - lower) >> 1 < _EARLY_SNAP_ERROR_USEC
		var is_sure := _is_settled or (is_close and _bounds.count >= _EARLY_SNAP_SAMPLES)
		if is_sure and absi(_aim - _offset) > _SNAP_USEC:
			_snap()
	elif _is_settled:
		is_ready = true
		_snap()
	else:
		# Until it is first set, the clock shows the latest time proven, so it only goes forward.
		if not _was_set:
			_offset = maxi(_offset, lower)
		_aim = _offset


func _snap() -> void:
	var jump := _aim - _offset
	var is_first := not _was_set
	_offset = _aim
	_was_set = true
	if not is_first:
		snapped.emit(jump / 1e6)
