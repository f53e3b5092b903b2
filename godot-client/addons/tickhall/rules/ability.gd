@tool
@icon("icons/ability.svg")
class_name TickhallAbility
extends Resource
## An attack or a spell, for [member TickhallRules.abilities] or a spawner.
##
## Lengths are in pixels in 2D and in metres in 3D.

## What [method TickhallCaster.use] calls it. It is also the kind of a projectile's entity.
@export var name := ""
## [code]melee[/code] hits all within range and arc, [code]targeted[/code] one entity,
## [code]area[/code] all around a point, and [code]projectile[/code] the first thing in its way.
@export_enum("melee", "targeted", "area", "projectile") var form := "melee"
## The health that it takes. A negative number heals allies.
@export var damage := 10
## The time from its use until it lands or is launched.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var cast_time := 0.0
## The time from one use to the next.
@export_range(0, 60, 0.01, "or_greater", "suffix:s") var cooldown := 0.5
## How far it is sure to hit.
@export_range(0, 2000, 0.1, "or_greater") var max_range := 40.0
## Past [member max_range], the chance to hit falls to nothing over this length.
@export_range(0, 200, 0.1, "or_greater") var fade_band := 0.0
## The size of an area or a projectile.
@export_range(0, 500, 0.1, "or_greater") var radius := 0.0
## The whole width of a melee swing.
@export_range(0, 360, 1, "degrees") var arc := 120.0
## How far a projectile flies in a second.
@export_range(0, 5000, 0.1, "or_greater") var speed := 400.0
## Whether an NPC that is hit goes back to where the attacker saw it.
@export var pull_back := false
