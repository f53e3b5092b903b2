extends SceneTree

const InputUse := preload("res://input_use.gd")


func _initialize() -> void:
	var gun: Script = load("res://gun.gd")
	var legs: Script = load("res://legs.gd")
	print("source %s, gun %s, legs %s" % [
		gun.has_source_code(), InputUse.reads_input(gun), InputUse.reads_input(legs)
	])
	quit()
