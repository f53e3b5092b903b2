extends "res://tests/harness/driven.gd"
## Measures the clock for dev/e2e/clock. Arguments: link, frames a second, joins, minutes of play.
## Times are printed in microseconds.

const Simulation := preload("simulation.gd")


func run(args: PackedStringArray) -> void:
	var link := args[0]
	var fps := args[1].to_int()
	for index: int in args[2].to_int():
		var joining := Simulation.new(link, fps, 1000 * fps + index, 50.0 if index % 2 else -50.0)
		joining.join()
		var took := joining.elapsed
		joining.run(10.0)
		_report("join", joining, {"took": took})

	var playing := Simulation.new(link, fps, fps)
	playing.tutorial = Simulation.TutorialClock.new()
	playing.join()
	playing.run(10.0)
	for minute: int in args[3].to_int():
		playing.forget()
		playing.run(60.0)
		var tutorial := playing.clock._local_usec() + playing.tutorial.offset
		_report("minute", playing, {"tutorial": absi(tutorial - playing.epoch - playing.elapsed)})


func _report(event: String, simulation: Simulation, more: Dictionary) -> void:
	emit(event, more.merged({
		"ready": simulation.clock.is_ready,
		"error": simulation.worst_error,
		"correction": simulation.worst_correction,
		"backward": simulation.backward_steps,
		"snaps": simulation.snaps.size(),
	}))
