extends RefCounted
## A node that follows an entity.

const _Trajectory := preload("../play/trajectory.gd")

var _node: Node
var _trajectory: _Trajectory
var _flat: Node2D
var _solid: Node3D
var _has_velocity: bool
var _velocity: Vector3 = Vector3.INF
var _turned_until: float = -1.0
var _has_turned: bool = false


func _init(follower: Node, entity: TickhallEntity) -> void:
	_node = follower
	_trajectory = entity._trajectory
	_flat = follower as Node2D
	_solid = follower as Node3D
	_has_velocity = typeof(follower.get(&"velocity")) == typeof(entity.velocity)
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
	if _flat != null:
		_flat.global_position = Vector2(place.x, place.y)
	elif _solid != null:
		_solid.global_position = place
	else:
		return # The game has freed the node.
	if _has_velocity and _velocity != _trajectory.velocity:
		_velocity = _trajectory.velocity
		if _flat != null:
			_node.set(&"velocity", Vector2(_velocity.x, _velocity.y))
		else:
			_node.set(&"velocity", _velocity)
	if _turned_until != _trajectory.turn_until:
		_turn()


func _turn() -> void:
	if _trajectory.playhead.tick >= _trajectory.turn_until:
		_turned_until = _trajectory.turn_until
	var angles: Vector3 = _trajectory.rotation()
	# A node whose entity never turns keeps the rotation that its own script gives it.
	_has_turned = _has_turned or angles != Vector3.ZERO
	if not _has_turned:
		return
	if _flat != null:
		_flat.global_rotation = angles.z
	else:
		_solid.global_rotation = angles
