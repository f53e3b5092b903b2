extends Node
## Runs the prediction of a scripted level in the scene tree, and says why it was corrected.

## The server disagreed, and the body was off by [param error].
signal mispredicted(error: float)

const _PlatformCheck := preload("platform_check.gd")
const _Prediction := preload("prediction.gd")
const _Stepper := preload("stepper.gd")

const _RATE_SETTING := "Project Settings > Physics > Common > Physics Ticks per Second"
# After so many corrections, a variable that only this game changes is the likely cause.
const _SUSPICIOUS := 10

var prediction: _Prediction
## What differed at the last correction, or empty.
var last_cause := ""

var _corrections := 0
var _warnings: Dictionary[String, bool] = {}
var _own_rate := 0
var _platform_check := _PlatformCheck.new()


func _init(predicting: _Prediction) -> void:
	prediction = predicting
	prediction.mispredicted.connect(_on_mispredicted)


func _exit_tree() -> void:
	prediction.steer(null)
	if _own_rate != 0:
		Engine.physics_ticks_per_second = _own_rate


## Call it in each physics frame.
func advance(now: int) -> void:
	if Engine.physics_ticks_per_second != _Stepper.PER_SECOND:
		_own_rate = Engine.physics_ticks_per_second
		_warn_once("the mode scripted needs 60 physics frames a second, and this game has %d. It runs at 60 while in this level. Set %s to 60." % [_own_rate, _RATE_SETTING])
		# This frame still has the old length.
		Engine.physics_ticks_per_second = _Stepper.PER_SECOND
		return
	if Engine.time_scale != 1.0:
		_warn_once("Engine.time_scale changes how far a step moves here, but not on the server. Keep it at 1 in a level whose mode is scripted.")
	prediction.advance(now)
	if OS.is_debug_build() and prediction.is_running():
		for problem in _platform_check.problems_at(prediction.stepper.body):
			_warn_once(problem)


func _on_mispredicted(error: float, cause: String) -> void:
	last_cause = cause
	_corrections += 1
	var outside := prediction.stepper.state.changed_outside
	if outside.has(cause):
		_warn_once("%s is changed outside _tickhall_step, and the server corrected it. Change it in the step, or pass it to add_input or ignore_state in _tickhall_setup." % cause)
	elif _corrections == _SUSPICIOUS and not outside.is_empty():
		_warn_once("the player is corrected often, and only this game changes %s. If the step reads one of these, pass it to add_input in _tickhall_setup." % ", ".join(PackedStringArray(outside.keys())))
	mispredicted.emit(error)


func _warn_once(message: String) -> void:
	if OS.is_debug_build() and message not in _warnings:
		_warnings[message] = true
		push_warning("Tickhall: " + message)
