extends RefCounted
## The local player's node in a reported level. The game's own script moves it, respawns it and
## teleports it. This reports all of that, and puts the node where the server says.

const _Mover := preload("../movement/mover.gd")
const _Pose := preload("../look/pose_channels.gd")
const _Vectors := preload("../vectors.gd")

# How much longer than expected a frame's step must be to count as a teleport, in pixels and in metres.
const _LEAST_JUMP_2D: float = 24.0
const _LEAST_JUMP_3D: float = 0.75
# For how long a player falls on below the bounds, since the game's own kill plane may be lower.
const _FREE_FALL_SECONDS: float = 2.5
# A node with no velocity of its own is falling once it has sped up downward for this long.
const _FALL_SECONDS: float = 0.3
# A scene that ends this soon after the server placed its player, who has not left that place, was ended by it.
const _DEADLY_SECONDS: float = 3.0
const _RELOAD_MSEC: int = 200

var _client: TickhallClient
var _mover: _Mover
var _movement: TickhallMovement
var _body: Node
var _scene: String
var _is_flat: bool
var _least_jump: float
var _first_frame: int = Engine.get_physics_frames()
var _age: float = 0.0
var _placed_at: Vector3 = Vector3.INF
var _last_position: Vector3 = Vector3.INF
var _last_step: Vector3 = Vector3.ZERO
var _moved_frame: int = -1
var _skipped: float = 0.0
var _speeding_down: float = 0.0
var _free_fall_left: float = 0.0


## [param scene] is the path of the world's scene, and [param start] where that put its own player, or null.
func _init(client: TickhallClient, body: Node, scene: String, start: Variant) -> void:
	_client = client
	_mover = client._connection.seat.mover
	_movement = client.movement
	_body = body
	_scene = scene
	_is_flat = body is Node2D
	_least_jump = _LEAST_JUMP_2D if _is_flat else _LEAST_JUMP_3D
	_movement.corrected.connect(_on_corrected)
	if start != null and _mover.last_scene == scene:
		# The game has reloaded its scene or made its player anew, and the server judges that place.
		_mover.respawn_due = 0
		_movement._note_teleport()
		return
	if start != null and _is_in_own_level():
		_mover.state_start(start)
	if _movement.has_position:
		_put(_movement.position, _movement.velocity)
		_placed_at = _last_position


## Call it when the node is no longer the player.
func release() -> void:
	_movement.corrected.disconnect(_on_corrected)
	var has_played: bool = Engine.get_physics_frames() != _first_frame or Engine.is_in_physics_frame()
	if not has_played or not is_instance_valid(_mover):
		return
	_mover.last_scene = _scene
	var moved: Vector3 = _last_position - _placed_at
	var has_stayed: bool = Vector2(moved.x, moved.z).length() < _least_jump
	var is_deadly: bool = has_stayed and _age < _DEADLY_SECONDS and _is_in_own_level()
	if _movement._may_teleport() and _mover.respawn_due == 0 and (is_deadly or _free_fall_left > 0.0):
		# Otherwise the next scene, or the next launch, would start at the same place.
		_mover.respawn_due = Time.get_ticks_msec() + _RELOAD_MSEC


## Call it after each physics step.
func report(delta: float) -> void:
	var position: Vector3 = _Vectors.widened(_body.get(&"global_position"))
	var step: Vector3 = position - _last_position if _last_position.is_finite() else Vector3.ZERO
	var own: Variant = _own_velocity()
	if step != Vector3.ZERO:
		_moved_frame = Engine.get_process_frames()
	elif own == null and _moved_frame == Engine.get_process_frames():
		# A tween or a _process moves the node once a frame, so a slow frame's further steps are no stop.
		_skipped += delta
		return
	delta += _skipped
	_skipped = 0.0
	var own_speed: float = 0.0 if own == null else _Vectors.widened(own).length()
	var has_jumped: bool = step.length() > 3.0 * maxf(_last_step.length(), own_speed * delta) + _least_jump
	if _downward(step) <= 0.0:
		_speeding_down = 0.0
	elif _downward(step - _last_step) > _least_jump / 1000.0:
		_speeding_down += delta
	_last_position = position
	_last_step = step
	_age += delta
	if _falls_on(position, delta):
		return
	var velocity: Vector3 = Vector3.ZERO
	if has_jumped:
		_movement._note_teleport()
	elif step != Vector3.ZERO and delta > 0.0:
		velocity = _steady_velocity(step / delta)
	_client.report(_narrowed(position), _narrowed(velocity), _Pose.heading(_body))


# In KEEP mode, the scene before a portal stays open for a while in the room behind it.
func _is_in_own_level() -> bool:
	return _client.scene in ["", _scene] or not _client._connection.world_level.is_empty()


func _velocity_property() -> StringName:
	return &"linear_velocity" if _body is RigidBody2D or _body is RigidBody3D else &"velocity"


func _own_velocity() -> Variant:
	var own: Variant = _body.get(_velocity_property())
	return own if typeof(own) == (TYPE_VECTOR2 if _is_flat else TYPE_VECTOR3) else null


func _steady_velocity(measured: Vector3) -> Vector3:
	if not (_body.can_process() and (_body is CharacterBody2D or _body is CharacterBody3D)):
		return measured
	# The real velocity is a difference of positions, and so is never quite steady.
	var real: Vector3 = _Vectors.widened(_body.call(&"get_real_velocity"))
	var meant: Vector3 = _Vectors.widened(_own_velocity())
	return meant if real.distance_to(meant) <= 0.01 * meant.length() else real


func _falls_on(position: Vector3, delta: float) -> bool:
	if _free_fall_left <= 0.0:
		return false
	if _downward(position - _Vectors.widened(_movement.position)) < 0.0:
		_free_fall_left = 0.0
		return false
	if _body.can_process():
		_free_fall_left -= delta
	if _free_fall_left <= 0.0:
		_put(_movement.position, _movement.velocity)
		_movement.respawn()
	return true


func _is_falling() -> bool:
	if _body is CharacterBody2D:
		var character: CharacterBody2D = _body
		return character.motion_mode == CharacterBody2D.MOTION_MODE_GROUNDED and character.velocity.y > 0.0
	if _body is CharacterBody3D:
		return (_body as CharacterBody3D).velocity.y < 0.0
	return _speeding_down >= _FALL_SECONDS if _is_flat else _downward(_last_step) > 0.0


func _downward(vector: Vector3) -> float:
	return vector.y if _is_flat else -vector.y


func _narrowed(vector: Vector3) -> Variant:
	return _Vectors.narrowed(vector, _is_flat)


func _on_corrected(position: Variant, velocity: Variant, cause: String) -> void:
	if not is_instance_valid(_body) or not _body.is_inside_tree():
		return
	if cause == "bounds" and _is_falling():
		if _movement._may_teleport():
			_free_fall_left = _FREE_FALL_SECONDS
			return
		_movement.respawn()
	_put(position, velocity)


func _put(position: Variant, velocity: Variant) -> void:
	_free_fall_left = 0.0
	_last_position = _Vectors.widened(position)
	_last_step = Vector3.ZERO
	_body.set(&"global_position", position)
	# A rigid body would otherwise take its old place back from the physics server.
	_body.call(&"force_update_transform")
	if _own_velocity() != null:
		_body.set(_velocity_property(), velocity)
	_body.reset_physics_interpolation()
