extends "res://tests/harness/test_case.gd"
## The clock's rules, on samples chosen one by one.

const OFFSET := 1_800_000_000_000_000

var _local := 0
var _clock := TickhallClock.new(func() -> int: return _local)


func test_it_is_ready_after_ten_samples_that_agree() -> void:
	_sample(30, 9)
	check(not _clock.is_ready, "not ready after nine")
	_sample(30)
	check(_clock.is_ready, "ready after ten")
	check_near(_clock.now_usec() - _local - OFFSET, 0, 10, "the error")
	check_near(_clock.now(), (_local + OFFSET) / 1e6, 1e-4, "seconds")
	check_near(_clock.error_bound, 0.030, 1e-4, "the error bound")


func test_a_burst_goes_on_until_six_agree() -> void:
	for msec: int in [600, 500, 400, 300, 200, 100]:
		_sample(msec)
	_sample(30, 5)
	check(not _clock.is_ready, "not ready while only five agree")
	_sample(54)
	check(_clock.is_ready, "ready once six lie within 25 ms")


func test_a_burst_ends_after_forty_whatever_they_are() -> void:
	for index: int in 40:
		check(not _clock.is_ready, "not ready after %d" % index)
		_sample(30 + 30 * index)
	check(_clock.is_ready, "ready after forty")


func test_latency_is_the_mean_of_nine_without_outliers() -> void:
	_sample(500, 20)
	_sample(30, 6)
	_sample(44)
	_sample(61, 2)
	check_near(_clock.latency, 0.032, 1e-9, "over twice the median is left out")
	_sample(2, 8)
	_sample(20)
	check_near(_clock.latency, 0.004, 1e-9, "up to 20 ms is never an outlier")


func test_a_packet_from_the_future_starts_a_burst() -> void:
	_sample(30, 10)
	_clock._saw_server_time(_clock.now_usec())
	check_eq(_samples_due_in_a_second(), 2, "after a packet from the present")
	_clock._saw_server_time(_clock.now_usec() + 100_000)
	check_eq(_samples_due_in_a_second(), 10, "after a packet from the future")
	check(_clock.is_ready, "it stays ready meanwhile")
	_sample(30, 10)
	check_eq(_samples_due_in_a_second(), 2, "after the burst")
	_clock._resync()
	check_eq(_samples_due_in_a_second(), 10, "when the server saw a stamp from the future")


func test_impossible_samples_and_the_last_servers_replies_are_ignored() -> void:
	_sample(30, 10)
	var before := _clock.now_usec()
	_clock._add_sample(_local - 1000, 5000, 4000, _local)
	_clock._add_sample(_local - 1000, 5000, 9000, _local)
	check_near(_clock.error_bound, 0.030, 1e-4, "the error bound")
	_clock._reset()
	_clock._add_sample(_local - 1000, 5000, 5000, _local)
	check_eq(_clock.error_bound, INF, "nothing is known of the new server")
	check_eq(_clock.now_usec(), before, "the time")


func test_a_pause_and_time_scale_do_not_move_it() -> void:
	var clock := TickhallClock.new()
	get_tree().paused = true
	Engine.time_scale = 0.1
	await frames(5)
	var before := Time.get_ticks_usec()
	var now := clock.now_usec()
	check(before <= now and now <= Time.get_ticks_usec(), "it follows the engine's monotonic time")


func _sample(one_way_msec: int, times := 1) -> void:
	for _index: int in times:
		var sent := _local
		var received := sent + one_way_msec * 1000 + OFFSET
		_local += one_way_msec * 2000 + 7000
		_clock._add_sample(sent, received, received + 7000, _local)


func _samples_due_in_a_second() -> int:
	var count := 0
	for _msec: int in 1000:
		_local += 1000
		count += int(_clock._take_due_sample())
	return count
