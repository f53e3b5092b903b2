extends "res://tests/harness/driven.gd"
## Runs a clock on real time for dev/e2e/clock, which plays the server. Each line that it is sent holds
## the server's time, and answers the last "sample" event.


func run(_args: PackedStringArray) -> void:
	var clock := TickhallClock.new()
	clock.snapped.connect(func(_seconds: float) -> void: emit("snapped"))
	while true:
		var sent := clock._local_usec()
		emit("sample", {
			"ready": clock.is_ready,
			"now": clock.now_usec(),
			"bound": minf(clock.error_bound, 1e6),
			"year": Time.get_date_dict_from_system(true).year,
		})
		var stamp := (await read_line()).to_int()
		clock._add_sample(sent, stamp, stamp, clock._local_usec())
