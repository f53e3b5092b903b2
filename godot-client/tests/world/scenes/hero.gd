extends CharacterBody2D
## A single-player hero, which knows nothing of Tickhall.

var keys_heard := 0


func _ready() -> void:
	($Camera as Camera2D).make_current()


func _physics_process(_delta: float) -> void:
	velocity = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down") * 200.0
	move_and_slide()


func _unhandled_input(_event: InputEvent) -> void:
	keys_heard += 1
