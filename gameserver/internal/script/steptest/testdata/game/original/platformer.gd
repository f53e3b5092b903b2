extends CharacterBody2D

@export var speed := 160.0
@export var jump_speed := 330.0
@export var gravity := 980.0
@export var dash_speed := 520.0
@export var dash_cooldown := 0.8

var facing := 1.0
var dash_left := 0.0
var cooldown_left := 0.0
var coyote_left := 0.0
var wall_lock := 0.0


func _physics_process(delta: float) -> void:
	dash_left = maxf(dash_left - delta, 0.0)
	cooldown_left = maxf(cooldown_left - delta, 0.0)
	wall_lock = maxf(wall_lock - delta, 0.0)
	coyote_left = 0.1 if is_on_floor() else maxf(coyote_left - delta, 0.0)
	var direction := Input.get_axis("left", "right")
	if direction:
		facing = signf(direction)
	if not is_on_floor():
		velocity.y += gravity * delta
	if is_on_wall_only() and direction:
		velocity.y = minf(velocity.y, 60.0)

	if Input.is_action_just_pressed("jump"):
		if coyote_left > 0.0:
			velocity.y = -jump_speed
			coyote_left = 0.0
		elif is_on_wall():
			velocity = Vector2(get_wall_normal().x * speed, -jump_speed)
			wall_lock = 0.15
	if Input.is_action_just_released("jump") and velocity.y < 0.0:
		velocity.y *= 0.5
	if Input.is_action_just_pressed("dash") and cooldown_left == 0.0:
		dash_left = 0.15
		cooldown_left = dash_cooldown

	if dash_left > 0.0:
		velocity = Vector2(facing * dash_speed, 0.0)
	elif wall_lock == 0.0:
		velocity.x = move_toward(velocity.x, direction * speed, speed * 12.0 * delta)
	move_and_slide()
