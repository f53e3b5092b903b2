@tool
@icon("icons/rules.svg")
class_name TickhallRules
extends Node
## The settings of the stock rules for a level. Put one in the level's scene.
##
## The server learns of a change when you choose Project > Tools > Export Tickhall Levels.

const _Warnings := preload("warnings.gd")

## Whether a room is a match: nobody's place or health is saved, and a stopping server lets it finish.
@export var is_match := false

@export_group("Stats")
## The numbers that a new player starts with. They are saved, and appear in [member TickhallEntity.props].
@export var starting_stats: Dictionary[String, int] = {}:
	set(value):
		starting_stats = value
		update_configuration_warnings()
## The stats that other players see too.
@export var public_stats: Array[String] = []
## A player's health. With zero, players cannot be hurt.
@export_range(0, 1000, 1, "or_greater") var max_health := 0:
	set(value):
		max_health = value
		update_configuration_warnings()
## How long a player stays dead.
@export_range(0, 60, 0.1, "or_greater", "suffix:s") var respawn_time := 3.0

@export_group("Combat")
## What every player can do here, through a [TickhallCaster].
@export var abilities: Array[TickhallAbility] = []:
	set(value):
		abilities = value
		update_configuration_warnings()
## Whether abilities hurt other players, and not only NPCs.
@export var players_hurt_players := false:
	set(value):
		players_hurt_players = value
		update_configuration_warnings()
## Lag compensation: the most seconds by which the server rewinds to judge an attack. Zero turns it
## off.
@export_range(0, 1.5, 0.01, "suffix:s") var rewind_limit := 0.6

@export_group("Chat")
## Whether players can chat.
@export var chat := true
## How far a chat message to those nearby reaches. Zero means the level's view distance.
@export_range(0, 10000, 1, "or_greater") var nearby_distance := 0.0


func _get_configuration_warnings() -> PackedStringArray:
	return _Warnings.of_rules(self)
