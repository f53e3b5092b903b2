extends CharacterBody3D
## The player. The server moves it by [method _tickhall_step], and this game predicts that with the same code.

const SPEED := 5.0
const SPRINT_SPEED := 8.0
const ACCELERATION := 50.0
const JUMP_SPEED := 6.0
## Radians for each pixel that the mouse moves.
const MOUSE_SENSITIVITY := 0.003

## The TickhallWorld sets this, in this player and in each copy of it.
var entity: TickhallEntity:
	set(value):
		entity = value
		($Name as Label3D).text = entity.name
		var paint := StandardMaterial3D.new()
		paint.albedo_color = Color.from_hsv(fmod(entity.id * 0.38, 1.0), 0.55, 0.95)
		($Body as MeshInstance3D).material_override = paint

@onready var _camera_arm: SpringArm3D = $CameraArm


# The mouse turns the player at once, and the server is told where they face.
func _tickhall_setup(setup: TickhallStepSetup) -> void:
	setup.add_input("rotation:y")


func _tickhall_step(input: TickhallInput, delta: float) -> void:
	var keys := input.get_vector("left", "right", "forward", "back")
	var speed := SPRINT_SPEED if input.is_action_pressed("sprint") else SPEED
	var walk := basis * Vector3(keys.x, 0.0, keys.y) * speed
	# Setting the velocity outright would cancel a push from the room's rules.
	velocity = velocity.move_toward(Vector3(walk.x, velocity.y, walk.z), ACCELERATION * delta)
	if not is_on_floor():
		velocity += get_gravity() * delta
	elif input.is_action_just_pressed("jump"):
		velocity.y = JUMP_SPEED
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var turn := (event as InputEventMouseMotion).screen_relative * MOUSE_SENSITIVITY
		rotation.y = wrapf(rotation.y - turn.x, -PI, PI)
		_camera_arm.rotation.x = clampf(_camera_arm.rotation.x - turn.y, -1.3, 0.8)
