@tool
class_name Half
extends Node3D
## One team's half of the stadium. stadium.tscn has it twice, in two colours.

@export_range(1, 2) var team := 1:
	set(value):
		team = value
		Teams.paint(self, team)


func _ready() -> void:
	Teams.paint(self, team)
