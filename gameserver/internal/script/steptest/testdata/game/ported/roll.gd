extends Node


func update(player: CharacterBody3D, delta: float) -> void:
	player.velocity.y -= 18.0 * delta
	if player.time_in_state > 0.35:
		player.change_state("Ground")
