extends CharacterBody3D

const WALK_SPEED := 5.0
const SPRINT_SPEED := 8.0
const CROUCH_SPEED := 2.5
const JUMP_SPEED := 4.8

var sensitivity := 0.003
var is_crouching := false

@onready var head: Node3D = $Head
@onready var shape: CollisionShape3D = $Shape
@onready var headroom: RayCast3D = $Headroom


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		rotate_y(-event.relative.x * sensitivity)
		head.rotation.x = clampf(head.rotation.x - event.relative.y * sensitivity, -1.5, 1.5)


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	if Input.is_action_just_pressed("jump") and is_on_floor():
		velocity.y = JUMP_SPEED

	is_crouching = Input.is_action_pressed("crouch") or (is_crouching and headroom.is_colliding())
	shape.shape.height = 1.0 if is_crouching else 1.8
	shape.position.y = shape.shape.height / 2.0
	head.position.y = lerpf(head.position.y, shape.shape.height - 0.2, delta * 10.0)

	var speed := SPRINT_SPEED if Input.is_action_pressed("sprint") else WALK_SPEED
	if is_crouching:
		speed = CROUCH_SPEED
	var pushed := Input.get_vector("left", "right", "forward", "back")
	var direction := (transform.basis * Vector3(pushed.x, 0.0, pushed.y)).normalized()
	var grip := 12.0 if is_on_floor() else 3.0
	velocity.x = lerpf(velocity.x, direction.x * speed, delta * grip)
	velocity.z = lerpf(velocity.z, direction.z * speed, delta * grip)
	move_and_slide()
