@tool
@icon("icons/spawn_3d.svg")
class_name TickhallSpawn3D
extends Marker3D
## A place where players enter the level. Portals and rules pick one by its name.

const _Setup := preload("setup.gd")


func _get_configuration_warnings() -> PackedStringArray:
	return _Setup.dimension_warnings(self)
