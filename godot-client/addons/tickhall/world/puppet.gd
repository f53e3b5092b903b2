extends RefCounted
## A node that follows an entity.

const _Rider := preload("rider.gd")
const _Trajectory := preload("../play/trajectory.gd")

## Until its entity has turned, a node keeps the rotation that its own script gives it.
var has_turned: bool = false

var _node: Node
var _trajectory: _Trajectory
var _flat: Node2D
var _solid: Node3D
var _rider: _Rider
var _may_ride: bool
var _wheels: Array[VehicleWheel3D] = []
var _rolled: float = 0.0
var _velocity_name: StringName = &"velocity"
var _has_velocity: bool
var _velocity: Vector3 = Vector3.INF
var _turned_until: float = -1.0


func _init(follower: Node, entity: TickhallEntity) -> void:
	_node = follower
	_trajectory = entity._trajectory
	_flat = follower as Node2D
	_solid = follower as Node3D
	_may_ride = not entity.is_me
	if follower is RigidBody2D or follower is RigidBody3D:
		_velocity_name = &"linear_velocity"
	if follower is VehicleBody3D:
		_wheels.assign(follower.find_children("*", "VehicleWheel3D", false, false))
	_has_velocity = typeof(follower.get(_velocity_name)) == typeof(entity.velocity)
	# It is moved every drawn frame, so Godot's own interpolation would only add lag.
	follower.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


## Places a node that is not yet in the tree, so that its _ready sees where it is.
func place_under(parent: Node) -> void:
	var place: Vector3 = _trajectory.position()
	if _flat != null:
		var point: Vector2 = Vector2(place.x, place.y)
		_flat.position = (parent as Node2D).to_local(point) if parent is Node2D else point
	else:
		_solid.position = (parent as Node3D).to_local(place) if parent is Node3D else place


## Runs for every entity in every frame, so it writes only what has changed.
func follow() -> void:
	var place: Vector3 = _trajectory.position()
	var velocity: Vector3 = _trajectory.velocity
	if _may_ride and _trajectory.playhead.lifts != null and not _trajectory.playhead.lifts.decks.is_empty() and is_instance_valid(_node):
		if _rider == null:
			_rider = _Rider.new(_node, _trajectory.playhead)
		place = _rider.carry(place, velocity)
		velocity = _rider.own_velocity
	if _flat != null:
		_flat.global_position = Vector2(place.x, place.y)
	elif _solid != null:
		if not _wheels.is_empty():
			_roll_to(place)
		_solid.global_position = place
	else:
		return # The game has freed the node.
	if _has_velocity and _velocity != velocity:
		_velocity = velocity
		if _flat != null:
			_node.set(_velocity_name, Vector2(_velocity.x, _velocity.y))
		else:
			_node.set(_velocity_name, _velocity)
	if _turned_until != _trajectory.turn_until:
		_turn()


func _turn() -> void:
	if _trajectory.playhead.tick >= _trajectory.turn_until:
		_turned_until = _trajectory.turn_until
	var angles: Vector3 = _trajectory.rotation()
	has_turned = has_turned or angles != Vector3.ZERO
	if not has_turned:
		return
	if _flat != null:
		# The angle counts any flip as one of x.
		_flat.global_rotation = angles.z + (PI if _flat.scale.y < 0.0 else 0.0)
	else:
		_solid.global_rotation = angles


# A copy has no physics to turn its wheels.
func _roll_to(place: Vector3) -> void:
	_rolled += (place - _solid.global_position).dot(_solid.global_basis.z.normalized())
	for wheel: VehicleWheel3D in _wheels:
		if is_instance_valid(wheel) and wheel.wheel_radius > 0.0:
			wheel.quaternion = Quaternion(Vector3.UP, wheel.steering) * Quaternion(Vector3.RIGHT, _rolled / wheel.wheel_radius)
