extends CharacterBody3D

var direction := Vector3.ZERO
var time_in_state := 0.0

@onready var pivot: Node3D = $Pivot
@onready var model: Node3D = $Model
@onready var state: Node = $States/Ground


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		pivot.rotation.y -= event.relative.x * 0.003
		pivot.rotation.x = clampf(pivot.rotation.x - event.relative.y * 0.003, -1.0, 0.5)


func _physics_process(delta: float) -> void:
	var pushed := Input.get_vector("left", "right", "forward", "back")
	direction = Vector3(pushed.x, 0.0, pushed.y).rotated(Vector3.UP, pivot.rotation.y)
	time_in_state += delta
	state.update(self, delta)
	if direction:
		model.rotation.y = lerp_angle(model.rotation.y, atan2(-direction.x, -direction.z), delta * 12.0)
	move_and_slide()


func change_state(to: String) -> void:
	state = $States.get_node(to)
	time_in_state = 0.0


func accelerate(speed: float, rate: float) -> void:
	var flat := Vector3(velocity.x, 0.0, velocity.z).move_toward(direction * speed, rate)
	velocity = Vector3(flat.x, velocity.y, flat.z)
