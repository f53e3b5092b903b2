@tool
@icon("icons/lift.svg")
class_name TickhallLift3D
extends AnimatableBody3D
## A platform that follows a path by the server's clock and carries its riders.
##
## Give it a [CollisionShape3D].

const _Setup := preload("setup.gd")

## The path that its origin follows.
@export var path: Path3D:
	set(value):
		path = value
		update_configuration_warnings()
## How fast it travels.
@export_range(0, 10000, 0.1, "suffix:m/s") var speed := 2.0:
	set(value):
		speed = value
		update_configuration_warnings()
## What it does at the end of the path. [code]loop[/code] suits a path that ends where it starts.
@export_enum("loop", "back_and_forth", "once") var repeat := "back_and_forth"
## The seconds of travel that are already done when it starts. Use it so that several do not move in
## unison.
@export_range(0, 3600, 0.01, "suffix:s") var head_start := 0.0
## Whether it starts with the room. Otherwise the game's rules start it.
@export var autostart := true


func _get_configuration_warnings() -> PackedStringArray:
	if path == null:
		return ["It has no way to follow. Draw a Path3D and assign it to Path."]
	return _Setup.path_warnings(path, speed) + _Setup.dimension_warnings(self)
