@tool
@icon("icons/match.svg")
class_name TickhallMatch
extends Node
## Gives a level teams and a queue. Put one in the level's scene, and players can call [method TickhallClient.find_match].
##
## The server learns of a change when you choose Project > Tools > Export Tickhall Levels.

const _Nodes := preload("../export/nodes.gd")
const _Setup := preload("setup.gd")

const _MOST_PLAYERS := 100

## How many teams play. Make it 1 for a co-op game. For a free-for-all, give each player a team.
@export_range(1, 100) var teams := 2:
	set(value):
		teams = value
		update_configuration_warnings()
## How many players a full team has. A party always plays on one team.
@export_range(1, 50) var team_size := 1:
	set(value):
		team_size = value
		update_configuration_warnings()
## Whether matchmaking fills a seat that is left, or was never taken. Rules can change that while the match runs.
@export var find_replacements := false

@export_group("Starting Short")
## After how long a wait a match may start with fewer players. Zero means never.
@export_range(0, 3600, 1, "suffix:s") var short_after := 0.0
## The fewest teams of such a match.
@export_range(1, 100) var min_teams := 2
## The fewest players in a team of such a match.
@export_range(1, 50) var min_team_size := 1

@export_group("Ratings")
## The rating by which players are matched. Levels with the same name here share it. If empty, it is the level's name.
@export var rating_name := ""
## How far apart two ratings may be at first. A new character has 1500.
@export_range(0, 1000000, 1) var rating_window := 100.0
## How much that grows in each second of waiting.
@export_range(0, 1000000, 1, "suffix:/s") var window_growth := 20.0
## How far apart two ratings may ever be. Zero means no limit.
@export_range(0, 1000000, 1) var max_window := 0.0

@export_group("Start")
## For how long the match waits for players who have not arrived.
@export_range(1, 120, 1, "suffix:s") var arrival_time := 20.0
## For how long it then waits for them to say that they are ready. With zero, they are not asked.
@export_range(0, 3600, 1, "suffix:s") var ready_time := 0.0


func _get_configuration_warnings() -> PackedStringArray:
	var root := _Setup.root_of(self)
	var warnings := PackedStringArray()
	if _Nodes.all(root).any(func(node: Node) -> bool: return node is TickhallMatch and node != self):
		warnings.append("A level can have only one TickhallMatch. Delete the others.")
	var level := _Nodes.settings_node(root)
	if teams * team_size > _MOST_PLAYERS:
		warnings.append("A match has at most %d players. Lower Teams or Team Size." % _MOST_PLAYERS)
	elif level != null and teams * team_size > level.get(&"capacity"):
		warnings.append("The teams do not fit into a room. Set the TickhallLevel's Capacity to %d." % (teams * team_size))
	return warnings
