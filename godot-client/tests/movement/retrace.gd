extends "res://tests/harness/driven.gd"
## Takes the steps that internal/simulation/step/parity_test.go wrote down, and compares every state.

const Geometry := preload("res://addons/tickhall/movement/geometry.gd")
const Step := preload("res://addons/tickhall/movement/step.gd")

const STINT := 100
const FIELDS := 13
const REPLAYED := 30


func run(args: PackedStringArray) -> void:
	var packed := FileAccess.get_file_as_bytes(args[0].path_join("geometry"))
	var began := Time.get_ticks_usec()
	var step := Step.new(Geometry.new(packed))
	var unpack := Time.get_ticks_usec() - began
	var trace := FileAccess.get_file_as_bytes(args[0].path_join("trace")).to_int64_array()
	var replays := PackedInt64Array()
	var agreed := 0
	var at := 0
	while at < trace.size():
		var number := trace[at]
		step.timelines.fill(PackedInt64Array([0, trace[at + 1]]))
		var state := trace.slice(at + 2, at + 2 + FIELDS)
		at += 2 + FIELDS
		began = Time.get_ticks_usec()
		for taken: int in range(1, STINT + 1):
			state = step.take(state, Vector3i(trace[at], trace[at + 1], trace[at + 2]), number + taken)
			var wanted := trace.slice(at + 3, at + 3 + FIELDS)
			if state != wanted:
				emit("retraced", {"steps": agreed, "difference": "got %s, want %s" % [state, wanted]})
				return
			if taken == REPLAYED:
				replays.append(Time.get_ticks_usec() - began)
			agreed += 1
			at += 3 + FIELDS
	replays.sort()
	emit("retraced", {"steps": agreed, "replay": replays[replays.size() >> 1], "unpack": unpack})
