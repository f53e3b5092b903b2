extends Sprite2D
## A player's picture: it faces the way that it walks, and others have another colour.

## TickhallWorld sets this.
var entity: TickhallEntity


func _process(_delta: float) -> void:
	modulate = Color("ffc857") if entity == null or entity.is_me else Color("6fe0d0")
	if entity != null:
		var velocity: Vector2 = entity.velocity
		if absf(velocity.x) > 1.0:
			flip_h = velocity.x < 0.0
