extends "ported/platformer.gd"
## The platformer, counting what reaches its step.

var presses := 0
var effects := 0
var replays := 0
var sensitivity := 1.0
var aim := Vector2.ZERO
var slot := 0
var farthest_aim := 0.0
var is_remote := false
var stops_time := false


func _tickhall_setup(setup: TickhallStepSetup) -> void:
	setup.add_input("aim")
	setup.add_input("slot", 0, 3)
	setup.ignore_state("effects")
	setup.ignore_state("replays")


func _tickhall_step(input: TickhallInput, delta: float) -> void:
	if is_remote:
		return
	if stops_time and TickhallRoom.is_server():
		Engine.time_scale = 0.1
	farthest_aim = maxf(farthest_aim, absf(aim.x))
	replays += int(input.is_replay)
	if input.is_action_just_pressed("crouch"):
		presses += 1
		if not input.is_replay:
			effects += 1
	super(input, delta)
