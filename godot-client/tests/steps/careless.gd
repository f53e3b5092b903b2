extends CharacterBody2D
## A step with each mistake, and with lines that only look like one.

var timer: Timer
var pitch := 1.0


func _process(_delta: float) -> void:
	pitch = randf()


func _tickhall_step(input: TickhallInput, _delta: float) -> void:
	velocity.x = Input.get_axis(&"ui_left", &"ui_right")
	if not input.is_replay:
		pitch = randf_range(0.9, 1.1)
	name = "await randi()" # Input.is_key_pressed
	if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED and timer.is_stopped():
		await _dash()


func _dash() -> void:
	velocity.y = randi() + Time.get_ticks_msec()
	await get_tree().create_timer(0.2).timeout
