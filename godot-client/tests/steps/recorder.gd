extends CharacterBody2D
## Keeps what its last step was given.

var pushed := Vector2.ZERO
var axis := 0.0
var steps := 0


func _tickhall_step(input: TickhallInput, _delta: float) -> void:
	pushed = input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	axis = input.get_axis(&"ui_left", &"ui_right")
	steps += 1
