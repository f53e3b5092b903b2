extends CharacterBody2D
## An ordinary platform character, with no line of netcode. TickhallWorld reports where it goes.

const SPEED := 220.0
const JUMP_SPEED := 560.0
const GRAVITY := 1400.0
const MAX_FALL_SPEED := 900.0


func _physics_process(delta: float) -> void:
	velocity.x = Input.get_axis(&"ui_left", &"ui_right") * SPEED
	if not is_on_floor():
		velocity.y = minf(velocity.y + GRAVITY * delta, MAX_FALL_SPEED)
	elif Input.is_action_just_pressed(&"ui_accept"):
		velocity.y = -JUMP_SPEED
	move_and_slide()
