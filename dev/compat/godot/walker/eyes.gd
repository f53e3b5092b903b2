extends Sprite2D
## Looks where the hero goes, which each copy works out for itself.


func _process(delta: float) -> void:
	position = position.lerp((get_parent() as CharacterBody2D).velocity * 0.04, minf(delta * 10.0, 1.0))
