@tool
@icon("icons/wall.svg")
class_name TickhallWall3D
extends StaticBody3D
## A door or a rock: a wall that the server can switch on and off in one room, by its name.

## The wall was switched.
signal switched(solid: bool)

const _Setup := preload("setup.gd")

## Whether it stops players. A new room starts with the value in the scene. During play, the server
## sets it.
@export var solid := true:
	set(value):
		if value == solid:
			return
		solid = value
		if is_node_ready():
			_apply()
			switched.emit(solid)
## Whether it is invisible while it is not solid. Turn this off to animate it on [signal switched].
@export var hide_when_open := true

var _solid_layer := 0


# Not _ready, which the script of a door that extends this one would replace.
func _notification(what: int) -> void:
	if what == NOTIFICATION_READY:
		_solid_layer = collision_layer
		_apply()


func _get_configuration_warnings() -> PackedStringArray:
	return _Setup.dimension_warnings(self)


func _apply() -> void:
	if Engine.is_editor_hint():
		return
	_collide(solid)
	if hide_when_open:
		visible = solid


# A step that is replayed needs the wall as it was then, and no signal.
func _collide(is_solid: bool) -> void:
	var layer := _solid_layer if is_solid else 0
	if collision_layer != layer:
		collision_layer = layer
