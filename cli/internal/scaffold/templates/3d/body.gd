extends MeshInstance3D
## Turns to where the player walks. It is a script of its own, since one that reads input does not run in other players' copies.

@onready var _player: CharacterBody3D = get_parent()


func _process(delta: float) -> void:
	var walk := Vector2(_player.velocity.z, _player.velocity.x)
	if walk.length() > 0.5:
		rotation.y = lerp_angle(rotation.y, walk.angle(), minf(12.0 * delta, 1.0))
