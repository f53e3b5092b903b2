extends RefCounted
## Gets a player back after a fault: into the same seat while the server keeps
## it, and otherwise with a new ticket.

const _Frames := preload("../frames.gd")
const _Retry := preload("retry.gd")
const _Session := preload("session.gd")

# From then on, the directory is asked whether the seat's server still exists.
const _RESUME_ONLY_SECONDS: float = 2.0
const _ROOM_REFUSALS: Array[String] = ["room_not_found", "room_closed", "room_full", "room_locked"]

var is_cancelled: bool = false

var _session: _Session
var _ask: Callable
var _now: Callable
var _began: int
# The seconds in which the game ran. A frozen game could not try, so it keeps its patience.
var _awake: float = 0.0
var _last_frame: float = 0.0
var _retry: _Retry = _Retry.new()
var _may_resume: bool
var _join_requests: Array[Dictionary] = []


## [param ask] takes the arguments of the gateway's join, and awaits its result.
## [param now] returns monotonic time in microseconds.
func _init(session: _Session, ask: Callable, now: Callable = Time.get_ticks_usec) -> void:
	_session = session
	_ask = ask
	_now = now
	_began = now.call()
	(Engine.get_main_loop() as SceneTree).process_frame.connect(_on_frame)
	var details: Dictionary = session.details
	var order: Dictionary = session.mailbox.travel_order
	_may_resume = order.is_empty() and not _Retry.seat_is_gone(session.fault)
	var aim: Dictionary = details if order.is_empty() else order
	if aim.has("key"):
		# No other room of the level will do.
		_join_requests.append({"level": aim.get("level", ""), "key": aim["key"]})
	elif not order.is_empty():
		_join_requests.append({"level": order.get("level", "")})
	elif not session.is_relay():
		# A relay's game lives in its peers, so there is nothing to join again.
		var code: String = details.get("code", "")
		_join_requests.append({"room": details.get("room", "")} if code.is_empty() else {"code": code})
		_join_requests.append({"level": details.get("level", "")})


## Tries until something works, a fault is final, or the game has run for [param seconds].
## The value of a success is null if the seat was resumed, and otherwise a ticket.
## If the ticket fails, call again with that failure.
func next(failure: TickhallResult, seconds: float) -> TickhallResult:
	var result: TickhallResult = failure
	while not result.ok and _Retry.is_temporary(result):
		var wait: float = _retry.next_wait(result)
		if _awake + wait > seconds or not (_may_resume or _join_requests):
			return _give_up(result)
		var until: float = _elapsed() + wait
		while _elapsed() < until and not is_cancelled:
			await _Frames.next()
		if is_cancelled:
			return result
		result = await _try()
	return result


func _try() -> TickhallResult:
	if not _may_resume:
		return await _ask_for_ticket()
	var resumed: TickhallResult = await _session.resume()
	if resumed.ok or is_cancelled or not _Retry.is_temporary(resumed):
		return resumed
	if _Retry.seat_is_gone(resumed):
		_may_resume = false
	elif _elapsed() < _RESUME_ONLY_SECONDS:
		return resumed
	if _join_requests.is_empty():
		return resumed
	var asked: TickhallResult = await _ask_for_ticket()
	if _may_resume and _elapsed() < _grace():
		var grant: Dictionary = asked.value if asked.ok else {}
		if not asked.ok or grant.get("room") == _session.details.get("room"):
			return resumed
	_may_resume = _may_resume and not asked.ok
	return asked


func _ask_for_ticket() -> TickhallResult:
	var asked: TickhallResult
	for join_request: Dictionary in _join_requests:
		asked = await _ask.call(join_request.merged({"rejoin": true}))
		if is_cancelled or asked.code not in _ROOM_REFUSALS:
			break
	return asked


func _give_up(last: TickhallResult) -> TickhallResult:
	return TickhallResult.failure("connection_lost", "Could not get back in. " + last.message)


func _grace() -> float:
	return _session.details.get("grace", 0.0)


func _elapsed() -> float:
	var now: int = _now.call()
	return (now - _began) / 1e6


func _on_frame() -> void:
	var elapsed: float = _elapsed()
	_awake += minf(elapsed - _last_frame, _Frames.LONGEST)
	_last_frame = elapsed
