extends CharacterBody2D
## The player. The server moves it, with the speed that the TickhallLevel sets, and the add-on predicts it.

## The TickhallWorld sets this, in this player and in each copy of it.
var entity: TickhallEntity:
	set(value):
		entity = value
		($Name as Label).text = entity.name
		($Body as Polygon2D).color = Color.from_hsv(fmod(entity.id * 0.38, 1.0), 0.55, 0.95)

@onready var _eyes: Polygon2D = $Eyes


func _process(delta: float) -> void:
	_eyes.position = _eyes.position.lerp(velocity.normalized() * 4.0, minf(12.0 * delta, 1.0))
