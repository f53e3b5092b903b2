extends CharacterBody2D
## Walks about, and turns every one to three seconds.

var turns := 0

var _until_turn := 0.0

@onready var _sprite: Sprite2D = $Sprite


func _physics_process(delta: float) -> void:
	_until_turn -= delta
	if _until_turn <= 0.0:
		_until_turn = randf_range(1.0, 3.0)
		velocity = position.direction_to(Vector2(randf_range(-1500, 1500), randf_range(-1500, 1500))) * 100.0
		_sprite.flip_h = velocity.x < 0.0
		turns += 1
	move_and_slide()
