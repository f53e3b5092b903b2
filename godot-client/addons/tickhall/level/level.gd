@tool
@icon("icons/level.svg")
class_name TickhallLevel
extends Node
## The settings of a level. Put one right under the root of the level's scene.
##
## The server learns of a change when you choose Project > Tools > Export Tickhall Levels.
## Lengths are in pixels in 2D and in metres in 3D.

const _Body := preload("../export/body.gd")
const _Nodes := preload("../export/nodes.gd")
const _Scripted := preload("../export/scripted.gd")
const _Setup := preload("setup.gd")

const _STEPPED: PackedStringArray = ["speed", "acceleration", "friction"]
const _JUMPING: PackedStringArray = [
	"air_control", "gravity", "max_fall_speed", "jump_speed", "jump_cut", "air_jumps", "coyote_time", "jump_buffer", "max_slope",
]
const _REPORTED: PackedStringArray = ["max_horizontal_speed", "max_vertical_speed", "speed_check", "bounds_check", "wall_check", "teleports"]
const _FLAT: PackedStringArray = ["bounds", "body_from_player", "body_size", "body_offset", "collision_mask", "wall_check"]

## Who moves the players. In [code]reported[/code] your own script does, and the server checks it.
## In [code]top_down[/code] and [code]platformer[/code], which are 2D, the server does. In [code]scripted[/code] your own
## script does, on the server and as a prediction in the player's game: see [TickhallInput].
@export_enum("reported", "top_down", "platformer", "scripted") var mode := "reported":
	set(value):
		mode = value
		notify_property_list_changed()
		update_configuration_warnings()
## How many players fit into one room.
@export_range(1, 1000, 1, "or_greater") var capacity := 100
## How far a player sees others. Entities beyond it are not sent (interest management). Zero means
## 2000 pixels, or 100 metres.
@export_range(0, 10000, 1, "or_greater") var view_distance := 0.0
## How far from their true position others may be drawn. A higher value saves bandwidth. Zero means
## 0.25 pixels, or 5 mm.
@export_range(0, 10, 0.001) var tolerance := 0.0
## Where players may be. If it is empty, that is the whole scene and 1024 pixels around it.
@export var bounds := Rect2()
## Where players may be. If it is empty, that is the whole scene and 32 metres around it.
@export var bounds_3d := AABB()

@export_group("Body")
## Whether the settings below that are at their defaults come from the player of the scene's
## [TickhallWorld]. With no player, and no wall on layer 1, the walls of every layer stop players.
@export var body_from_player := true:
	set(value):
		body_from_player = value
		update_configuration_warnings()
## The size of a player's box.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var body_size := Vector2(16, 16):
	set(value):
		body_size = value
		update_configuration_warnings()
## From a player's position to the centre of their box.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var body_offset := Vector2.ZERO:
	set(value):
		body_offset = value
		update_configuration_warnings()
## The layers whose walls stop players.
@export_flags_2d_physics var collision_mask := 1:
	set(value):
		collision_mask = value
		update_configuration_warnings()

@export_group("Movement")
## A player's top speed.
@export_range(0, 7680, 1, "suffix:px/s") var speed := 200.0
## Speed gained a second. Zero is at once.
@export_range(0, 100000, 1, "suffix:px/s²") var acceleration := 0.0
## Speed lost a second with no input. Zero is at once.
@export_range(0, 100000, 1, "suffix:px/s²") var friction := 0.0
## The share of [member acceleration] and [member friction] that works in the air.
@export_range(0, 1, 0.01) var air_control := 1.0
## Downward speed gained a second.
@export_range(0, 100000, 1, "suffix:px/s²") var gravity := 980.0
## The fastest fall.
@export_range(1, 7680, 1, "suffix:px/s") var max_fall_speed := 900.0
## Upward speed at the start of a jump.
@export_range(0, 7680, 1, "suffix:px/s") var jump_speed := 400.0
## The share of upward speed that is kept when jump is released. One makes all jumps equally high.
@export_range(0, 1, 0.01) var jump_cut := 0.5
## Jumps in the air. One makes a double jump.
@export_range(0, 100) var air_jumps := 0
## For how long after leaving a ledge a jump still works.
@export_range(0, 1, 0.01, "suffix:s") var coyote_time := 0.1
## For how long before landing a jump is remembered.
@export_range(0, 1, 0.01, "suffix:s") var jump_buffer := 0.1
## The steepest slope that is still a floor.
@export_range(0, 85, 1, "degrees") var max_slope := 46.0

@export_group("Checks")
## The fastest sideways motion that the server accepts. Zero means 1000 pixels, or 20 metres, a
## second.
@export_range(0, 100000, 0.1) var max_horizontal_speed := 0.0
## The fastest motion up or down that the server accepts. Zero means 3000 pixels, or 60 metres, a
## second.
@export_range(0, 100000, 0.1) var max_vertical_speed := 0.0
## What the server does about a player who is too fast.
@export_enum("correct", "log", "off") var speed_check := "correct"
## What the server does about a player who is outside the bounds.
@export_enum("correct", "log", "off") var bounds_check := "correct"
## What the server does about a player who passes through a wall.
@export_enum("correct", "log", "off") var wall_check := "correct"
## Where your own scripts may teleport a player. [code]known[/code] is a start or spawn point, where
## the player has been, and from one of your areas to a marker or another area. [code]any[/code] is
## anywhere, also for a cheat: see [method TickhallMovement.teleport]. [code]none[/code] is nowhere.
@export_enum("known", "any", "none") var teleports := "known"

# The mask that the server has. Finding it takes a look at the whole scene, so it is kept.
var _wall_mask := -1:
	get:
		if _wall_mask < 0:
			_wall_mask = _Body.new(_Setup.root_of(self)).mask
		return _wall_mask


## Returns the id by which the server knows [param node]: its metadata [code]tickhall_id[/code],
## or else its path from [param root], the root of the level's scene, which is found if it is null.
## A scene tile's id comes from its position, so call this before the tile moves.
static func id_of(node: Node, root: Node = null) -> String:
	return _Nodes.id_of(node, root if root != null else _root_above(node))


## Returns the node under [param root] that the server knows as [param id], or null.
static func find(root: Node, id: String) -> Node:
	var by_path := root.get_node_or_null(id)
	if by_path != null and _Nodes.id_of(by_path, root) == id:
		return by_path
	for node in _Nodes.all(root):
		if _Nodes.id_of(node, root) == id:
			return node
	return null


# With no TickhallLevel to tell, the outermost scene is taken for the level.
static func _root_above(node: Node) -> Node:
	var with_settings: Node = null
	var outermost := node
	while node != null:
		if node.scene_file_path != "":
			outermost = node
			if _Nodes.settings_node(node) != null:
				with_settings = node
		node = node.get_parent()
	return with_settings if with_settings != null else outermost


func _get_configuration_warnings() -> PackedStringArray:
	var root := _Setup.root_of(self)
	var warnings := PackedStringArray()
	if _Nodes.settings_node(root) != self:
		warnings.append("These settings are ignored. Keep one TickhallLevel, right under the scene's root.")
	if mode == "scripted":
		warnings += _Scripted.problems_of(root)
	elif mode != "reported" and _Nodes.dimensions_of(root) == 3:
		warnings.append("The mode %s is for 2D scenes. Set Mode to reported or scripted." % mode)
	elif mode != "reported" and not _Nodes.all(root).any(func(node: Node) -> bool: return node is Marker2D):
		warnings.append("Players have nowhere to start. Add a TickhallSpawn2D.")
	if minf(body_size.x, body_size.y) <= 0.0 or maxf(body_size.x, body_size.y) > 1024.0:
		warnings.append("Set both sides of Body Size to over 0 and at most 1024.")
	var world := _Body.world_of(root)
	var character: Node = _Body.sole_character(root) if world == null else world.get(&"player")
	var drawn := _Body.box_of(character as Node2D)
	var body := _Body.new(root, false)
	if drawn.has_area() and not drawn.grow(0.5).encloses(Rect2(body.offset - body.size / 2.0, body.size)):
		warnings.append("The server's body sticks out of the shape of %s. Set Body Size to %s and Body Offset to %s."
				% [character.name, drawn.size, drawn.get_center()])
	if collision_mask == 0:
		warnings.append("No wall stops players. Tick the layer of your walls in Collision Mask.")
	return warnings


# The inspector shows only what the mode and the scene's dimensions use.
func _validate_property(property: Dictionary) -> void:
	if not Engine.is_editor_hint():
		return
	var hidden := _STEPPED + _JUMPING if mode == "reported" else _REPORTED + (_JUMPING if mode == "top_down" else PackedStringArray())
	if mode == "scripted":
		hidden = _STEPPED + _JUMPING + _REPORTED
	if _Setup.root_of(self) is Node3D:
		hidden += _FLAT
	elif _Setup.root_of(self) is Node2D:
		hidden.append("bounds_3d")
	if property.name in hidden:
		property.usage &= ~PROPERTY_USAGE_EDITOR
