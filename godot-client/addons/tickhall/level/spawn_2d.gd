@tool
@icon("icons/spawn_2d.svg")
class_name TickhallSpawn2D
extends Marker2D
## A place where players enter the level. Portals and rules pick one by its name.

const _Setup := preload("setup.gd")


func _get_configuration_warnings() -> PackedStringArray:
	return _Setup.dimension_warnings(self)
