extends Node


func update(player: CharacterBody3D, delta: float) -> void:
	player.accelerate(6.0, 40.0 * delta)
	if not player.is_on_floor():
		player.change_state("Air")
	elif Input.is_action_just_pressed("jump"):
		player.velocity.y = 7.0
		player.change_state("Air")
	elif Input.is_action_just_pressed("dash") and player.direction:
		player.velocity = player.direction.normalized() * 11.0
		player.change_state("Roll")
