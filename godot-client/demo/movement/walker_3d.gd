extends CharacterBody3D
## An ordinary 3D character, with no line of netcode. TickhallWorld reports where it goes.

const SPEED := 6.0
const JUMP_SPEED := 8.0
const GRAVITY := 22.0


func _physics_process(delta: float) -> void:
	var tilt := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	velocity = Vector3(tilt.x * SPEED, velocity.y, tilt.y * SPEED)
	if tilt != Vector2.ZERO:
		rotation.y = atan2(-tilt.x, -tilt.y)
	if not is_on_floor():
		velocity.y -= GRAVITY * delta
	elif Input.is_action_just_pressed(&"ui_accept"):
		velocity.y = JUMP_SPEED
	move_and_slide()
