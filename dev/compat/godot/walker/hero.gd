extends CharacterBody2D
## Walks as a tutorial's hero does, with an animated sprite and an AnimationPlayer.

@onready var _sprite: AnimatedSprite2D = $Sprite
@onready var _player: AnimationPlayer = $Player


func _physics_process(_delta: float) -> void:
	velocity.x = Input.get_axis(&"ui_left", &"ui_right") * 100.0
	move_and_slide()
	if velocity:
		_sprite.flip_h = velocity.x < 0.0
		_sprite.play(&"run")
		_player.play(&"bob")
	else:
		_sprite.play(&"default")
		_player.stop()
