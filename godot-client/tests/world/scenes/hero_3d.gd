extends CharacterBody3D
## A single-player hero in 3D, which knows nothing of Tickhall.


func _physics_process(_delta: float) -> void:
	var way := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	velocity = Vector3(way.x, 0.0, way.y) * 4.0
	if way != Vector2.ZERO:
		rotation.y = atan2(-way.x, -way.y)
	move_and_slide()
