@tool
@icon("icons/portal_3d.svg")
class_name TickhallPortal3D
extends Area3D
## Sends a player who walks into it to a spawn point, in this level or another.
##
## Give it a [CollisionShape3D]. See [member TickhallClient.scene_mode] for how the scene follows.

const _Warnings := preload("warnings.gd")

## The level's name, such as [code]cave[/code] for [code]cave.tscn[/code]. Empty means this room.
@export var level := "":
	set(value):
		level = value
		update_configuration_warnings()
## The name of a spawn point there. Empty takes any.
@export var spawn := "":
	set(value):
		spawn = value
		update_configuration_warnings()
## If on, the players of a private room all arrive in one private room of that level.
## If off, they arrive in a public one, as the players of a public room always do.
@export var keep_private := false


func _get_configuration_warnings() -> PackedStringArray:
	return _Warnings.of_portal(self)
