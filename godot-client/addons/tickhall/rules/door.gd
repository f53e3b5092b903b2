@tool
@icon("icons/door.svg")
class_name TickhallDoor
extends TickhallWall
## A wall that opens, for the whole room, to a player who is near it and has its key.

const _Lookup := preload("../lookup.gd")
const _Warnings := preload("warnings.gd")

## The stat of which a player needs at least one. Empty needs no key.
@export var key := "":
	set(value):
		key = value
		update_configuration_warnings()
## Whether opening it takes one [member key].
@export var uses_key := false:
	set(value):
		uses_key = value
		update_configuration_warnings()
## How near a player must be.
@export_range(0, 1000, 1, "suffix:px") var reach := 48.0
## Whether coming near opens it. Otherwise call [method open].
@export var automatic := true
## How long it stays open. With zero it never shuts again.
@export_range(0, 600, 0.1, "or_greater", "suffix:s") var open_time := 0.0:
	set(value):
		open_time = value
		update_configuration_warnings()
## Whether it is still open when a keyed room opens again. It needs an [member open_time] of zero.
@export var lasting := false:
	set(value):
		lasting = value
		update_configuration_warnings()


## Asks the server to open it. That can fail with [code]out_of_range[/code] or [code]door_locked[/code].
func open() -> TickhallResult:
	var client := _Lookup.client(self)
	if client == null:
		return TickhallResult.failure("not_joined", _Lookup.NO_CLIENT)
	return await client.request("door.open", TickhallLevel.id_of(self))


func _get_configuration_warnings() -> PackedStringArray:
	return super() + _Warnings.of_door(self)
