extends CharacterBody2D
## A player. Its own peer moves it, and the synchronizer tells the others.

const SPEED := 260.0


func _physics_process(_delta: float) -> void:
	if not is_multiplayer_authority():
		return
	velocity = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED
	move_and_slide()
	if Input.is_action_just_pressed("ui_accept"):
		wave.rpc()


## Called before the player enters the tree, on every peer.
func set_up(peer: int, player_name: String) -> void:
	name = str(peer)
	set_multiplayer_authority(peer)
	position = Vector2(200 + peer % 6 * 150, 324)
	($Name as Label).text = player_name
	($Body as Polygon2D).color = Color.from_hsv(fmod(peer * 0.38, 1.0), 0.55, 0.95)


@rpc("authority", "call_local", "reliable")
func wave() -> void:
	create_tween().tween_property($Body, "rotation", 0.0, 0.4).from(TAU)
