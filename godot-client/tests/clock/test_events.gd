extends "res://tests/harness/test_case.gd"
## What the clock does when something happens in play.

const Simulation := preload("simulation.gd")
const LINKS: Array[String] = ["fibre", "wifi", "mobile"]


func test_it_holds_when_the_route_gets_slower_and_then_faster() -> void:
	for link: String in LINKS:
		for extra_usec: int in [30_000, 200_000]:
			var play := _playing(link, extra_usec)
			for extra: int in [extra_usec, 0]:
				play.up.extra_usec = extra
				play.down.extra_usec = extra
				play.run(150.0)
				check(play.clock.latency > extra / 1e6, "the latency follows the route")
			_check_steady(play, "%s + %d µs" % [link, extra_usec])


func test_the_error_bound_holds_on_a_lopsided_route() -> void:
	var play := _playing("wifi", 1)
	play.up.extra_usec = 80_000
	for _second: int in 200:
		play.run(1.0)
		check(absi(play.error()) <= play.clock.error_bound * 1e6, "the error is within its bound")
	check_near(play.error(), 40_000, 10_000, "half of the difference, which no client can see")
	check_eq(play.backward_steps, 0, "steps backward")


func test_it_snaps_once_after_the_machine_sleeps() -> void:
	for link: String in LINKS:
		for seconds: float in [2.0, 45.0, 8 * 3600.0]:
			var play := _playing(link, int(seconds))
			play.sleep(seconds)
			play.run(15.0)
			if check_eq(play.snaps.size(), 1, "snaps on %s after %d s" % [link, seconds]):
				check_near(play.snaps[0], seconds, 0.2, "the signalled jump")
			check(play.worst_correction <= 1000, "apart from the snap it only slews")
			check_eq(play.backward_steps, 0, "steps backward")
			play.snaps.clear()
			play.forget()
			play.run(60.0)
			_check_steady(play, link)


func test_it_is_right_within_a_second_of_waking() -> void:
	var play := _playing("wifi", 1)
	play.sleep(600.0)
	play.run(1.0)
	check_near(play.error(), 0.0, 25_000.0, "the error")


func test_it_snaps_once_when_the_network_wakes_later_than_the_machine() -> void:
	var play := _playing("wifi", 1)
	play.sleep(600.0)
	play.run(0.1)
	play.up.extra_usec = 6_000_000
	play.run(0.2)
	play.up.extra_usec = 0
	play.run(30.0)
	check_eq(play.snaps.size(), 1, "snaps")
	check_near(play.error(), 0.0, 10_000.0, "the error")


func test_it_slews_through_a_step_of_under_one_and_a_half_seconds() -> void:
	for step: int in [1_200_000, -1_200_000]:
		var play := _playing("wifi", 1)
		play.epoch += step
		play.run(70.0)
		check_near(play.error(), 0.0, 10_000.0, "the error")
		check_eq(play.snaps.size(), 0, "snaps")
		check_eq(play.backward_steps, 0, "steps backward")
		check_near(play.worst_correction, 1e6 / 60 * 0.02, 2.0, "2% of a frame")


func test_moving_to_another_server_is_one_signalled_snap() -> void:
	var play := _playing("fibre", 1)
	play.clock._reset()
	play.epoch -= 300_000
	check(not play.clock.is_ready, "it is not ready until it knows the new server")
	play.join()
	if check_eq(play.snaps.size(), 1, "snaps"):
		check_near(play.snaps[0], -0.3, 0.01, "the signalled jump")
	check_near(play.error(), 0.0, 10_000.0, "the error")


func test_it_samples_twice_a_second_in_steady_play() -> void:
	var play := _playing("mobile", 1)
	var before := play.samples_sent
	play.run(100.0)
	check_near(play.samples_sent - before, 200, 4, "samples in 100 s")


func _playing(link: String, random_seed: int) -> Simulation:
	var play := Simulation.new(link, 60, random_seed)
	play.join()
	play.run(70.0)
	play.forget()
	return play


func _check_steady(play: Simulation, what: String) -> void:
	check_near(play.worst_error, 0.0, 10_000.0, what + ": worst error")
	check_near(play.worst_correction, 0.0, 1000.0, what + ": largest correction")
	check_eq(play.backward_steps, 0, what + ": steps backward")
	check_eq(play.snaps.size(), 0, what + ": snaps")
