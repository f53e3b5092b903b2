extends Sprite2D
## Blinks, and looks where the hero goes. Each copy works both out for itself.


func _ready() -> void:
	var blink := create_tween().set_loops()
	blink.tween_property(self, ^"scale:y", 0.1, 0.3)
	blink.tween_property(self, ^"scale:y", 1.0, 0.3)


func _process(delta: float) -> void:
	position = position.lerp((get_parent() as CharacterBody2D).velocity * 0.04, minf(delta * 10.0, 1.0))
