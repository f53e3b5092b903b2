@tool
## What is wrong with a scene whose mode is scripted.

const _Body := preload("body.gd")
const _Movers := preload("movers.gd")
const _Nodes := preload("nodes.gd")

const _RATE := "physics/common/physics_ticks_per_second"
const _MOVING: Array[_Movers._Cause] = [
	_Movers._Cause.PLATFORM, _Movers._Cause.FOLLOWING, _Movers._Cause.ANIMATION, _Movers._Cause.SWITCHING, _Movers._Cause.TRACK,
]


## Returns what keeps the level's players from moving as they should.
static func problems_of(root: Node) -> PackedStringArray:
	var problems := PackedStringArray()
	var world := _Body.world_of(root)
	var player: Node = null if world == null else world.get(&"player")
	if player != null and not (player is CharacterBody2D or player is CharacterBody3D):
		problems.append("The mode scripted moves a CharacterBody2D or a CharacterBody3D. Set the TickhallWorld's Player to one.")
	elif player != null and not _has_step(player):
		problems.append("%s cannot move in the mode scripted. Rename its _physics_process to _tickhall_step(input: TickhallInput, delta: float)." % player.name)
	if ProjectSettings.get_setting(_RATE, 60) != 60:
		problems.append("The mode scripted needs 60 physics frames a second. Set Project Settings > Physics > Common > Physics Ticks per Second to 60.")
	return problems


## Returns what to say of a platform or a door whose motion a prediction cannot replay, or nothing.
static func platform_advice(node: Node, movers: _Movers) -> String:
	var is_solid: bool = node is StaticBody2D or node is StaticBody3D or (node is CSGShape3D and (node as CSGShape3D).use_collision)
	if not is_solid or _Nodes.is_a(node, "TickhallLift") or movers.cause(node) not in _MOVING:
		return ""
	var suffix := "" if node is Node2D else "3D"
	return "it moves in a way that cannot be replayed, so players who touch it are corrected; use a TickhallLift%s for a platform, or a TickhallWall%s for a door" % [suffix, suffix]


static func _has_step(player: Node) -> bool:
	var script: Script = player.get_script()
	# A script that does not compile has been reported already.
	if script != null and script.get_instance_base_type() == &"":
		return true
	return script != null and script.get_script_method_list().any(func(method: Dictionary) -> bool: return method.name == "_tickhall_step")
