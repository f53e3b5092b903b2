extends "res://driven.gd"
## Logs in to the server that the project's settings name, and plays the game's own world.

var _client: TickhallClient


func run(args: PackedStringArray) -> void:
	_client = root.get_node("Tickhall")
	var result: TickhallResult = await _client.callv(args[0], [] if args[0] == "resume" else [args[1], args[2]])
	if not result.ok:
		push_error(result)
		return
	_client.joined.connect(_tell_standing)
	change_scene_to_file("res://world.tscn")
	while true:
		match await read_line():
			"walk":
				await _walk()
			"read":
				await _read_notice()
			_:
				_client.leave()
				return


func _walk() -> void:
	var goal: float = _client.me.position.x + 50.0
	Input.action_press("ui_right")
	while _client.me.position.x < goal:
		await process_frame
	Input.action_release("ui_right")
	while _client.movement.velocity != Vector2.ZERO:
		await process_frame
	# A second of the server's ticks is more than it lets a step wait.
	var stopped: float = _client.clock.now()
	while _client.render_time < stopped + 1.0:
		await process_frame
	_tell_standing()


func _read_notice() -> void:
	while _client.state != TickhallClient.State.OFFLINE:
		await process_frame
	var notice: Label = current_scene.get_node("Hud/Notice")
	emit("notice", {"text": notice.text if notice.is_visible_in_tree() else ""})


func _tell_standing() -> void:
	emit("standing", {
		"account": _client.account.id, "visits": _client.me.props.get("visits", 0),
		"x": _client.me.position.x, "speed": _client.movement.speed,
	})
