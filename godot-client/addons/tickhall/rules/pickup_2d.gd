@tool
@icon("icons/pickup_2d.svg")
class_name TickhallPickup2D
extends Area2D
## Loot that adds to a stat of the player who touches it. It shows only while it can be taken.
##
## Give it a [CollisionShape2D] and a sprite or a mesh.

## It appeared, or it was taken or left the view.
@warning_ignore("unused_signal")
signal availability_changed(available: bool)

const _PickupBinding := preload("pickup_binding.gd")
const _Warnings := preload("warnings.gd")

## The stat that it adds to. [code]health[/code] heals.
@export var stat := "gold":
	set(value):
		stat = value
		update_configuration_warnings()
## How much it adds.
@export var amount := 1
## The seconds until it comes back. With zero, only a new room has it again.
@export_range(0, 3600, 0.1, "or_greater", "suffix:s") var respawn_time := 0.0
## Whether each player can take it once, ever, and leaves it there for the others.
@export var once_per_player := false
## Whether it is still gone when a keyed room opens again. [member respawn_time] runs on while the room is closed.
@export var lasting := false
## Turn this off to animate it yourself, on [signal availability_changed].
@export var hide_when_taken := true


# Not _ready, which a script that extends this one would replace.
func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		add_child(_PickupBinding.new(), false, INTERNAL_MODE_BACK)


func _get_configuration_warnings() -> PackedStringArray:
	return _Warnings.of_pickup(self)
