extends Node
## Spins the picture of a saw, in 2D or 3D. The add-on moves the trap that holds it.

const RADIANS_A_SECOND := 9.0


func _process(delta: float) -> void:
	call(&"rotate" if is_class("Node2D") else &"rotate_z", RADIANS_A_SECOND * delta)
