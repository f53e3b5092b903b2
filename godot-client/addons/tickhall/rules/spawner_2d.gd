@tool
@icon("icons/spawner_2d.svg")
class_name TickhallSpawner2D
extends Marker2D
## Keeps some NPCs alive around itself. They wander, chase players, attack and return.

const _Warnings := preload("warnings.gd")

## The kind of its NPCs. Give it a scene in [member TickhallWorld.scenes].
@export var kind := "":
	set(value):
		kind = value
		update_configuration_warnings()
## How many are alive at most.
@export_range(0, 10000) var cap := 1
## How long after its death each is replaced.
@export_range(0, 3600, 0.1, "or_greater", "suffix:s") var respawn_time := 10.0
## Zero makes them immune.
@export_range(0, 1000, 1, "or_greater") var health := 30
## How they attack. With none, they only follow.
@export var ability: TickhallAbility:
	set(value):
		ability = value
		update_configuration_warnings()

@export_group("Movement")
## How fast they chase. They wander at half of it.
@export_range(0, 2000, 1, "or_greater", "suffix:px/s") var speed := 100.0
## Their size, for walls and for hits.
@export_range(0, 2000, 1, "or_greater", "suffix:px") var body_radius := 12.0:
	set(value):
		body_radius = value
		update_configuration_warnings()
## How far from here they stroll.
@export_range(0, 2000, 1, "or_greater", "suffix:px") var wander_radius := 64.0:
	set(value):
		wander_radius = value
		update_configuration_warnings()
## How far they notice players. With zero they never chase.
@export_range(0, 2000, 1, "or_greater", "suffix:px") var sight := 200.0
## How far from here they give up a chase.
@export_range(0, 2000, 1, "or_greater", "suffix:px") var leash := 400.0:
	set(value):
		leash = value
		update_configuration_warnings()

@export_group("Loot", "loot_")
## The kind of the entity that each drops. Empty drops nothing.
@export var loot_kind := "":
	set(value):
		loot_kind = value
		update_configuration_warnings()
## The stat that a drop adds to.
@export var loot_stat := "gold"
## How much it adds.
@export var loot_amount := 1
## The chance of a drop.
@export_range(0, 1, 0.01) var loot_chance := 1.0


func _get_configuration_warnings() -> PackedStringArray:
	return _Warnings.of_spawner(self)
