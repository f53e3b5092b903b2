extends Node

var shots := 0


func _process(_delta: float) -> void:
	shots += int(Input.is_action_pressed(&"ui_right"))
