extends Node2D
## How a monster looks in a player's game: it wobbles, shows its health, and melts when it dies.

## Declaring this keeps the script running in a copy.
var is_remote := false

var _time := randf() * TAU

@onready var _monster: Monster = get_parent()
@onready var _sprite: Sprite2D = $Sprite
@onready var _health: ProgressBar = $Health


func _ready() -> void:
	set_process(not TickhallRoom.is_server())


func _process(delta: float) -> void:
	_health.value = float(_monster.sync.health) / _monster.sync.max_health
	_health.visible = _health.value > 0.0 and _health.value < 1.0
	if _monster.sync.health == 0:
		_sprite.scale = _sprite.scale.move_toward(Vector2(0.8, 0.0), delta * 2.0)
		return
	_time += delta * (4.0 if _monster.velocity.is_zero_approx() else 11.0)
	_sprite.scale = Vector2(0.5, 0.5) + Vector2(0.03, -0.04) * sin(_time)
	if absf(_monster.velocity.x) > 10.0:
		_sprite.flip_h = _monster.velocity.x < 0.0


func _on_played(event_name: String, value: Variant) -> void:
	if event_name == "hurt":
		var amount: int = value["amount"]
		Floater.show_blow(_sprite, amount, Color.WHITE)
