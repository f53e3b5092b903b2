extends RefCounted
## The method of the "Godot dedicated multiplayer" tutorial, for comparison. It reads the server's
## time once, and from then on only adds changes in the mean latency, so drift stays.

const Latency := preload("res://addons/tickhall/clock/latency.gd")

## Server time minus local time, in microseconds.
var offset := 0

var _recent := Latency.new()
var _samples := 0
var _latency := 0


func add_sample(t0: int, t1: int, t2: int, t3: int) -> void:
	# The tutorial's server answers at once, so the hold is not counted against it.
	var one_way := ((t3 - t0) - (t2 - t1)) >> 1
	if _samples == 0:
		offset = t2 + one_way - t3
		_latency = one_way
	_samples += 1
	_recent.add(one_way)
	if _samples % 9 == 0:
		var mean := int(_recent.mean_usec())
		offset += mean - _latency
		_latency = mean
