extends Node3D

var _flown := 0.0


func _physics_process(delta: float) -> void:
	position.z -= 10.0 * delta
	_flown += delta
	if _flown > 0.6:
		queue_free()
