extends Node
## Joins the local player's node to the server. In a reported level the node
## moves itself and is reported, and in a scripted one it is stepped. In the others it follows the prediction.

const _Prediction := preload("../steps/prediction.gd")
const _Puppet := preload("puppet.gd")
const _RemoteCopy := preload("remote_copy.gd")
const _ReportedBody := preload("reported_body.gd")
const _Stepper := preload("../steps/stepper.gd")
const _Typing := preload("typing.gd")

var _world: TickhallWorld
var _client: TickhallClient
var _body: Node
var _start: Variant
var _puppet: _Puppet
var _reported: _ReportedBody
var _prediction: _Prediction
# Null unless the room keeps the body from stepping on local input.
var _stepper: _Stepper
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
	var mode: String = _client.room["mode"]
	if mode != "reported" and _Stepper.can_step(_body):
		_stepper = _Stepper.of(_body)
		_stepper.is_taken = true
	if mode == "scripted" and _stepper != null:
		_prediction = _client.movement._prediction
		_prediction.steer(_body)
		return
	if mode == "scripted":
		push_error("%s cannot move, as the level's mode is scripted. It must be a CharacterBody whose script has _tickhall_step." % _body.name)
	if mode != "reported":
		_RemoteCopy.stop_physics(_body)
		_puppet = _Puppet.new(_body, _client.me)
		_puppet.follow()
		return
	if _has_body():
		_begin_reports()


func _exit_tree() -> void:
	if _stepper != null:
		_stepper.is_taken = false
	if _prediction != null:
		_prediction.steer(null)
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
	if _prediction != null:
		_prediction.reads_input = _world.read_input
	if not _has_body() or _prediction != null:
		return
	if _puppet != null:
		if _world.read_input and _client.room.get("mode") != "scripted":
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
	if _Typing.is_typing(self) or not _body.can_process():
		_client.move(Vector2.ZERO, false)
		return
	_client.move(
		Input.get_vector(_world.action_left, _world.action_right, _world.action_up, _world.action_down),
		Input.is_action_pressed(_world.action_jump)
	)
