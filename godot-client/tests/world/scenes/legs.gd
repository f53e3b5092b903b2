extends Node
## Animates from the body's velocity, and only mentions Input in this comment.

var pose := "idle"


func _process(_delta: float) -> void:
	var body_velocity: Variant = get_parent().get(&"velocity")
	pose = "run" if body_velocity else "idle"
