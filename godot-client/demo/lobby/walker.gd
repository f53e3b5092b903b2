extends CharacterBody2D
## A player of the lobby: an ordinary single-player body, which knows nothing of the network.

const SPEED: float = 200.0


func _physics_process(_delta: float) -> void:
	velocity = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down") * SPEED
	move_and_slide()
