extends Node


func update(player: CharacterBody3D, delta: float) -> void:
	player.accelerate(6.0, 12.0 * delta)
	player.velocity.y -= 18.0 * delta
	if player.is_on_floor():
		player.change_state("Ground")
