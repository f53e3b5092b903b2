extends Node
## Joins the local player's node to the server. In a reported level the node
## moves itself and is reported; in the others it follows the prediction.

const _Pose := preload("../look/pose_channels.gd")
const _Puppet := preload("puppet.gd")
const _RemoteCopy := preload("remote_copy.gd")
const _Vectors := preload("../vectors.gd")

var _world: TickhallWorld
var _client: TickhallClient
var _body: Node
var _puppet: _Puppet
var _had_physics: bool
var _interpolation: Node.PhysicsInterpolationMode
var _last_position: Variant


func _init(world: TickhallWorld, client: TickhallClient, body: Node) -> void:
	_world = world
	_client = client
	_body = body
	# After the body's own step; and while paused, so that others see it stop.
	process_physics_priority = 1000
	process_priority = -40
	process_mode = Node.PROCESS_MODE_ALWAYS


func _enter_tree() -> void:
	_had_physics = _body.is_physics_processing()
	_interpolation = _body.physics_interpolation_mode
	if _client.room["mode"] != "reported":
		_RemoteCopy.stop_physics(_body)
		_puppet = _Puppet.new(_body, _client.me)
		_puppet.follow()
		return
	_client.movement.corrected.connect(_on_corrected)
	if _client.movement.has_position:
		_on_corrected(_client.movement.position, _client.movement.velocity, "spawn")


func _exit_tree() -> void:
	if _client.movement != null and _client.movement.corrected.is_connected(_on_corrected):
		_client.movement.corrected.disconnect(_on_corrected)
	if _puppet != null and is_instance_valid(_body):
		_body.physics_interpolation_mode = _interpolation
		_body.set_physics_process(_had_physics)


func _process(_delta: float) -> void:
	if _puppet != null and _has_body():
		_puppet.follow()


func _physics_process(delta: float) -> void:
	if not _has_body():
		return
	if _puppet == null:
		_report(delta)
	elif _world.read_input:
		_steer()


func _has_body() -> bool:
	return is_instance_valid(_body) and _body.is_inside_tree()


func _report(delta: float) -> void:
	var position: Variant = _body.get(&"global_position")
	var velocity: Variant = position - position
	if _body.can_process() and (_body is CharacterBody2D or _body is CharacterBody3D):
		# The real velocity is a difference of positions, and so is never quite steady.
		var real: Variant = _body.call(&"get_real_velocity")
		var meant: Variant = _body.get(&"velocity")
		if position != _last_position:
			velocity = meant if _Vectors.widened(real - meant).length() <= 0.01 * _Vectors.widened(meant).length() else real
	elif _last_position != null and delta > 0.0:
		velocity = (position - _last_position) / delta
	_last_position = position
	_client.report(position, velocity, _Pose.heading(_body))


func _steer() -> void:
	var is_typing: bool = get_viewport().gui_get_focus_owner() is LineEdit
	if is_typing or get_viewport().gui_get_focus_owner() is TextEdit or not _body.can_process():
		_client.move(Vector2.ZERO, false)
		return
	_client.move(
		Input.get_vector(_world.action_left, _world.action_right, _world.action_up, _world.action_down),
		Input.is_action_pressed(_world.action_jump)
	)


func _is_falling() -> bool:
	if _body is CharacterBody2D:
		var flat: CharacterBody2D = _body
		return flat.motion_mode == CharacterBody2D.MOTION_MODE_GROUNDED and flat.velocity.y > 0.0
	return _body is CharacterBody3D and (_body as CharacterBody3D).velocity.y < 0.0


func _on_corrected(position: Variant, velocity: Variant, cause: String) -> void:
	if not _has_body():
		return
	if cause == "bounds" and _is_falling():
		_client.movement.respawn()
	_last_position = position
	_body.set(&"global_position", position)
	if typeof(_body.get(&"velocity")) == typeof(velocity):
		_body.set(&"velocity", velocity)
	_body.reset_physics_interpolation()
