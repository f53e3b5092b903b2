extends RefCounted
## Lets players push the rigid bodies that have a TickhallSync, and tells games of one that spins too fast to follow.

const _Listed := preload("../sync/listed.gd")
const _Runtime := preload("runtime.gd")
const _Stepper := preload("../steps/stepper.gd")
const _Steps := preload("steps.gd")
const _Trajectory := preload("../play/trajectory.gd")
const _Vectors := preload("../vectors.gd")

## What a player weighs, in kilograms, against a body's mass.
const _PLAYER_MASS := 80.0
## A player who speeds up gradually is stopped in each step, but still pushes as if this fast: in pixels and in metres a second.
const _LEAST_PUSH_2D := 60.0
const _LEAST_PUSH_3D := 1.5
## In radians a second. At 63, a body turns halfway in a tick, and the shortest way between two rotations is the wrong one.
const _FAST_SPIN := 50.0
const _SPIN_TOLERANCE := 15.0

var _runtime: _Runtime
# Each body's spin as games have it, by instance id.
var _spins: Dictionary[int, Vector3] = {}
# The last step after which each player pushed.
var _pushed_at: Dictionary[TickhallPlayer, int] = {}


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	var steps: _Steps = runtime.features["steps.gd"]
	steps.steps_ended.connect(_push_all)
	runtime.get_tree().node_added.connect(_on_node_added)
	runtime.player_left.connect(_forget)
	runtime.turn_ending.connect(_tell_spins)


func _on_node_added(node: Node) -> void:
	if (node is RigidBody2D or node is RigidBody3D) and node.is_in_group(_Listed.SYNCED_GROUP):
		_spins.get_or_add(node.get_instance_id(), Vector3.ZERO)


func _forget(player: TickhallPlayer) -> void:
	_pushed_at.erase(player)


func _push_all() -> void:
	if _spins.is_empty():
		return
	for player: TickhallPlayer in _runtime.seated.values():
		if not is_instance_valid(player.body) or not _Stepper.can_step(player.body) or not player.body.can_process():
			continue
		for index: int in player.body.call(&"get_slide_collision_count"):
			var collision: Object = player.body.call(&"get_slide_collision", index)
			var id: int = collision.call(&"get_collider_id")
			if _spins.has(id) and is_instance_id_valid(id):
				_push(player, instance_from_id(id), collision)


func _push(player: TickhallPlayer, pushed: Object, collision: Object) -> void:
	var stepper: _Stepper = _Stepper.of(player.body)
	var body := player.body
	var is_flat := body is Node2D
	var way := -_Vectors.widened(collision.call(&"get_normal"))
	if body.get(&"motion_mode") == CharacterBody3D.MOTION_MODE_GROUNDED:
		var up := _Vectors.widened(body.get(&"up_direction"))
		if way.angle_to(-up) <= body.get(&"floor_max_angle"):
			return
		way = way.slide(up).normalized()
	var wanted := _Vectors.widened(collision.call(&"get_travel") + collision.call(&"get_remainder")).dot(way) * _Stepper.PER_SECOND
	# A player whose inputs are late still has the collisions of their last step.
	if wanted <= 0.001 or _pushed_at.get(player) == stepper.input._number:
		return
	_pushed_at[player] = stepper.input._number
	var gain := maxf(wanted, _LEAST_PUSH_2D if is_flat else _LEAST_PUSH_3D) - _Vectors.widened(pushed.get(&"linear_velocity")).dot(way)
	var mass: float = pushed.get(&"mass")
	if gain > 0.0:
		pushed.call(&"apply_central_impulse", _Vectors.narrowed(way * gain * mass * _PLAYER_MASS / (mass + _PLAYER_MASS), is_flat))


func _tell_spins() -> void:
	for id: int in _spins.keys():
		var body := instance_from_id(id) as Node
		if body == null or not body.is_inside_tree():
			_spins.erase(id)
			continue
		var spin := (body as RigidBody3D).angular_velocity if body is RigidBody3D else Vector3(0.0, 0.0, (body as RigidBody2D).angular_velocity)
		if spin.length() < _FAST_SPIN:
			spin = Vector3.ZERO
		if spin.distance_to(_spins[id]) > _SPIN_TOLERANCE:
			_spins[id] = spin
			_runtime.bridge.tell("properties", [[_runtime.entities.bound_id(body)], [_Trajectory.SPIN], [var_to_bytes(spin)], false])
