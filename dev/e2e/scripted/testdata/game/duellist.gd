extends SceneTree
## A player's game on the range. A target strafes and turns at random. A shooter fires at the head that it draws.

var _client: TickhallClient
var _body: CharacterBody3D
var _other: Node3D
var _shots_shown := 0
# How far the target was drawn above the lift, at each shot.
var _heights: Array[float] = []


func _initialize() -> void:
	await process_frame
	var args := OS.get_cmdline_user_args()
	_client = root.get_node("Tickhall")
	_client.url = args[0]
	_client.scene_mode = TickhallClient.SceneMode.CHANGE
	await _client.login_as_guest()
	await _client.join("range")
	_body = current_scene.get_node("Player")
	if args[1] == "target":
		await _strafe(Vector3(0, 2.7, -20) if args[2] == "lift" else Vector3(0, 0, -15))
	else:
		await _shoot(int(args[2]))
	quit()


func _strafe(start: Vector3) -> void:
	await _client.request("stand", start)
	_emit("standing", {})
	var turn := 0.0
	while true:
		var goes_left := _body.position.x > randf_range(-4.0, 6.0)
		Input.action_release("ui_right" if goes_left else "ui_left")
		Input.action_press("ui_left" if goes_left else "ui_right")
		turn = randf_range(-6.0, 6.0)
		for _frame in randi_range(12, 45):
			await physics_frame
			_body.rotation.y = wrapf(_body.rotation.y + turn / 60.0, -PI, PI)


func _shoot(count: int) -> void:
	var world: TickhallWorld = current_scene.get_node("World")
	while _other == null or _other.position.z > -14.0 or _other.velocity == Vector3.ZERO:
		await physics_frame
		for entity: TickhallEntity in _client.entities.values():
			_other = _other if entity.is_me else world.node_of(entity)
	physics_frame.connect(func() -> void: _body.aim = _other.get_node("Head").global_position)
	_body.get_node("Sync").played.connect(func(event_name: String, _value: Variant) -> void: _shots_shown += int(event_name == "shot"))
	while _body.shots.size() < count:
		await _tap("ui_accept")
		_heights.append(_other.position.y - (current_scene.get_node("Lift") as Node3D).position.y)
	var darts := await _throw_dart()
	var judged := await _client.request("shots")
	_emit("shot", {
		"fired": _body.shots, "judged": judged.value, "shown": _shots_shown, "darts": darts, "heights": _heights,
		"damage": 100000 - TickhallWorld.entity_of(_other).props.health,
	})


# Returns how many darts showed at once, how many ever did, and how many the server sent.
func _throw_dart() -> Array[int]:
	var shown := {}
	var sent: Array[TickhallEntity] = []
	_client.entity_added.connect(sent.append)
	await _tap("ui_down")
	var at_once := get_nodes_in_group("darts").size() if sent.is_empty() else -1
	var until := _client.clock.now() + 5.0
	while _client.clock.now() < until and (sent.is_empty() or _client.entities.has(sent[0].id)):
		for dart: Node3D in get_nodes_in_group("darts"):
			if dart.visible:
				shown[dart.get_instance_id()] = true
		await process_frame
	return [at_once, shown.size(), sent.size()]


func _tap(action: StringName) -> void:
	Input.action_press(action)
	await physics_frame
	await physics_frame
	Input.action_release(action)
	await physics_frame
	await physics_frame


func _emit(event: String, fields: Dictionary) -> void:
	print(JSON.stringify(fields.merged({"event": event})))
