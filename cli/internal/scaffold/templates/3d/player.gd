extends CharacterBody3D
## The player. Godot's own physics moves it, and the TickhallWorld reports that to the server.
## Other players' copies do not run [method _physics_process].

const SPEED := 6.0
const JUMP_SPEED := 6.0

## The TickhallWorld sets this, in this player and in each copy of it.
var entity: TickhallEntity:
	set(value):
		entity = value
		($Name as Label3D).text = entity.name
		var paint := StandardMaterial3D.new()
		paint.albedo_color = Color.from_hsv(fmod(entity.id * 0.38, 1.0), 0.55, 0.95)
		($Body as MeshInstance3D).material_override = paint


func _physics_process(delta: float) -> void:
	var walk := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED
	velocity = Vector3(walk.x, velocity.y, walk.y) + get_gravity() * delta
	if is_on_floor() and Input.is_action_just_pressed("ui_accept"):
		velocity.y = JUMP_SPEED
	move_and_slide()
