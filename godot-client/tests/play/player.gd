extends "res://tests/harness/driven.gd"
## A player that a Go test commands. Its argument is the gateway's URL.
##
## Each line is a JSON array: a method of this script or of the client, then its arguments.
## The answer is the event "done". The client's signals are events of the same names.

## What [method keep_rooms] found.
var rooms: Array

var _client: TickhallClient


func run(args: PackedStringArray) -> void:
	Engine.max_fps = 60
	_client = root.get_node("Tickhall")
	_client.url = args[0]
	_pass_signals_on()
	while true:
		var command: Array = JSON.parse_string(await read_line())
		var method: String = command.pop_front()
		if method == "exit":
			return
		var target: Object = self
		if not has_method(method) or method == "set":
			target = _client
		_answer(await target.callv(method, command))


## Changes to a scene, whose TickhallWorld may then join by itself.
func open(path: String) -> void:
	change_scene_to_file(path)
	await scene_changed


func hold(action: String) -> void:
	Input.action_press(action)


func release(action: String) -> void:
	Input.action_release(action)


## Evaluates an expression on the client, such as "me.props".
func look(code: String) -> Variant:
	var expression := Expression.new()
	expression.parse(code, ["tree", "engine", "here"])
	return expression.execute([self, Engine, self], _client)


## Waits until an expression on the client is true.
func until(code: String) -> void:
	while not look(code):
		await process_frame


func entity_named(player_name: String) -> TickhallEntity:
	for entity: TickhallEntity in _client.entities.values():
		if entity.name == player_name:
			return entity
	return null


## The node that stands for the player of that name, or null.
func node_named(player_name: String) -> Node:
	var world: TickhallWorld = current_scene.get_node("TickhallWorld")
	return world.node_of(entity_named(player_name))


## Whether a player's node is at a place, to within the tolerance of a level.
func is_near(player_name: String, place: Variant) -> bool:
	var distance: float = Callable.create(place, &"distance_to").call(node_named(player_name).get(&"position"))
	return distance < (0.5 if place is Vector2 else 0.01)


## Watches a player's node for a while, and returns in how many frames it went left.
func steps_left(player_name: String, seconds: float) -> int:
	var node: Node2D = node_named(player_name)
	var until_time := _client.clock.now() + seconds
	var steps := 0
	while _client.clock.now() < until_time:
		var last := node.position.x
		await process_frame
		steps += int(node.position.x < last)
	return steps


func camera_owner() -> Node:
	var camera: Node = root.get_camera_2d()
	return (camera if camera != null else root.get_camera_3d() as Node).get_parent()


func start_joining(level: String) -> void:
	_client.join.call_deferred(level)


func join_and_leave(level: String) -> TickhallResult:
	_client.leave.call_deferred()
	return await _client.join(level)


func keep_rooms(level: String) -> void:
	rooms = (await _client.list_rooms(level)).value


## Sends the numbers from 1 to [param count], one a frame, without waiting for the end.
func count_to(count: float) -> void:
	var state: Dictionary[String, int] = {"sent": 0}
	process_frame.connect(func() -> void:
		if state["sent"] < count and _client.send("count", state["sent"] + 1).ok:
			state["sent"] += 1
	)


## Asks with a value that JSON cannot carry, written as var_to_str writes it.
func request_exactly(message_name: String, text: String) -> TickhallResult:
	return await _client.request(message_name, str_to_var(text))


func request_text(message_name: String, length: float) -> TickhallResult:
	return await _client.request(message_name, "x".repeat(int(length)))


func _answer(returned: Variant) -> void:
	var result := TickhallResult.success(returned)
	if returned is TickhallResult:
		result = returned
	emit("done", {"code": result.code, "message": result.message, "value": _text(result.value)})


func _pass_signals_on() -> void:
	_client.joined.connect(func() -> void: emit("joined", {"value": _client.level}))
	_client.left.connect(_emit_cause.bind("left"))
	_client.reconnecting.connect(_emit_cause.bind("reconnecting"))
	_client.message_failed.connect(_emit_cause.bind("message_failed"))
	_client.notice.connect(func(code: String, text: String, _seconds: float) -> void:
		_emit_cause(code, text, "notice")
	)
	_client.level_changed.connect(_emit_cause.bind("level_changed"))
	_client.entity_event.connect(func(_entity: TickhallEntity, event: String, value: Variant) -> void:
		emit("entity_event", {"code": event, "value": _text(value)})
	)
	_client.entity_added.connect(_emit_entity.bind("entity_added"))
	_client.entity_removed.connect(_emit_entity.bind("entity_removed"))
	_client.message.connect(func(message_name: String, value: Variant) -> void:
		emit("message", {"code": message_name, "value": _text(value), "message": _scene_path()})
	)


func _emit_cause(code: String, text: String, event: String) -> void:
	emit(event, {"code": code, "message": text})


func _emit_entity(entity: TickhallEntity, event: String) -> void:
	emit(event, {"value": entity.name})


func _scene_path() -> String:
	return "" if current_scene == null else current_scene.scene_file_path


func _text(value: Variant) -> String:
	if value is PackedByteArray:
		var bytes: PackedByteArray = value
		return "%d bytes, md5 of hex %s" % [bytes.size(), bytes.hex_encode().md5_text()]
	return "" if value == null else str(value)
