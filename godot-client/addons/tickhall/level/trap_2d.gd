@tool
@icon("icons/trap_2d.svg")
class_name TickhallTrap2D
extends Area2D
## A saw or spikes: it follows a path by the server's clock and hurts the players that it touches.
##
## Give it a [CollisionShape2D]. Turn its sprite or mesh as you like, but not the trap itself.

const _Setup := preload("setup.gd")

## The path that its origin follows. With none, it stands still.
@export var path: Path2D:
	set(value):
		path = value
		update_configuration_warnings()
## How fast it travels.
@export_range(0, 10000, 0.1, "suffix:px/s") var speed := 100.0:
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
## The health that a touch takes.
@export_range(0, 1000, 1, "or_greater") var damage := 25


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _Setup.dimension_warnings(self)
	if path != null:
		warnings += _Setup.path_warnings(path, speed)
	return warnings
