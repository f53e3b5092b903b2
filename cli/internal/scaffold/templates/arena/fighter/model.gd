class_name FighterModel
extends Node3D
## What a fighter looks like. Others see a robot, and its own player sees only the blaster.

## The TickhallWorld sets these two, in the player and in each copy of it.
var is_remote := false
var entity: TickhallEntity:
	set(value):
		entity = value
		($Name as Label3D).text = "" if entity == null else entity.name

@onready var _fighter: Fighter = get_parent()
@onready var _hand: Node3D = $Eye/Hand
@onready var _blaster: Node3D = $Eye/Hand/Blaster
@onready var _muzzle: Node3D = $Eye/Hand/Blaster/Muzzle


func _ready() -> void:
	($"../TickhallSync" as TickhallSync).played.connect(_on_played)
	for part: Node3D in [$Name, $Body, $Eye/Helmet]:
		part.visible = is_remote
	# Small and near, it looks the same to its player, and does not poke through walls.
	_hand.scale = Vector3.ONE * (1.0 if is_remote else 0.3)


func show_knocked_out(is_out: bool) -> void:
	if is_out and visible and is_node_ready():
		Effects.burst(self, global_position + Vector3.UP, Teams.color_of(_fighter.team), 2.0)
	visible = not is_out


func _on_played(event_name: String, value: Variant) -> void:
	if event_name == "shot":
		var end: Vector3 = value
		Effects.tracer(self, _muzzle.global_position, end, Teams.color_of(_fighter.team))
		Effects.burst(self, end, Teams.color_of(_fighter.team), 0.7)
		create_tween().tween_property(_blaster, "rotation:x", 0.0, 0.25).from(0.18)
