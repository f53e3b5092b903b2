extends Node
## Joins the local player's node to the server. In a reported level the node
## moves itself and is reported; in the others it follows the prediction.

const _Puppet := preload("puppet.gd")
const _RemoteCopy := preload("remote_copy.gd")
const _ReportedBody := preload("reported_body.gd")

var _world: TickhallWorld
var _client: TickhallClient
var _body: Node
var _start: Variant
var _puppet: _Puppet
var _reported: _ReportedBody
var _had_physics: bool
var _interpolation: Node.PhysicsInterpolationMode


## [param start] is where the game put its own player. It is null for a node that the world made.
func _init(world: TickhallWorld, client: TickhallClient, body: Node, start: Variant) -> void:
	_start = start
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
	if _has_body():
		_begin_reports()


func _exit_tree() -> void:
	if _reported != null:
		_reported.release()
		_reported = null
	if _puppet != null and is_instance_valid(_body):
		_body.physics_interpolation_mode = _interpolation
		_body.set_physics_process(_had_physics)


func _process(_delta: float) -> void:
	if _puppet != null and _has_body():
		_puppet.follow()


func _physics_process(delta: float) -> void:
	if not _has_body():
		return
	if _puppet != null:
		if _world.read_input:
			_steer()
		return
	if _reported == null:
		_begin_reports()
	_reported.report(delta)


func _has_body() -> bool:
	return is_instance_valid(_body) and _body.is_inside_tree()


func _begin_reports() -> void:
	var scene: String = TickhallLevel._root_above(_world).scene_file_path
	_reported = _ReportedBody.new(_client, _body, scene, _start)


func _steer() -> void:
	var is_typing: bool = get_viewport().gui_get_focus_owner() is LineEdit
	if is_typing or get_viewport().gui_get_focus_owner() is TextEdit or not _body.can_process():
		_client.move(Vector2.ZERO, false)
		return
	_client.move(
		Input.get_vector(_world.action_left, _world.action_right, _world.action_up, _world.action_down),
		Input.is_action_pressed(_world.action_jump)
	)
