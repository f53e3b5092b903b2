extends "res://tests/harness/test_case.gd"
## How long the add-on keeps trying, on a clock that gains 100 ms a frame.

const ClockSampler := preload("res://addons/tickhall/play/clock_sampler.gd")
const Recovery := preload("res://addons/tickhall/play/recovery.gd")
const Session := preload("res://addons/tickhall/play/session.gd")

const TIMEOUT := 8.0

var _asks := 0
var _frozen_usec := 0


func test_it_gives_up_at_the_timeout() -> void:
	var began := _now()
	var result := await _recover(_unreachable)
	check_eq(result.code, "connection_lost")
	check_near((_now() - began) / 1e6, TIMEOUT - 1.25, 1.8, "the seconds, less a wait of up to 3")


func test_time_spent_frozen_does_not_count() -> void:
	var result := await _recover(_freeze_and_then_answer)
	check_eq([result.ok, _asks], [true, 3])


func _recover(ask: Callable) -> TickhallResult:
	var session := Session.new("", ClockSampler.new(), null)
	session.fault = TickhallResult.failure("shutting_down", "")
	var recovery := Recovery.new(session, ask, _now)
	return await recovery.next(session.fault, TIMEOUT)


func _now() -> int:
	return Engine.get_process_frames() * 100_000 + _frozen_usec


func _unreachable(_join_request: Dictionary) -> TickhallResult:
	return TickhallResult.failure("unreachable", "")


func _freeze_and_then_answer(join_request: Dictionary) -> TickhallResult:
	_asks += 1
	if _asks == 1:
		_frozen_usec += 600_000_000
	return TickhallResult.success({}) if _asks == 3 else _unreachable(join_request)
