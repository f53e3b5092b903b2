extends SceneTree
## A player's game in the alley. It fires at the bird that it draws, and then walks into each crate.

const SHOTS := 45

var _body: CharacterBody2D


func _initialize() -> void:
	await process_frame
	var client: TickhallClient = root.get_node("Tickhall")
	client.url = OS.get_cmdline_user_args()[0]
	client.scene_mode = TickhallClient.SceneMode.CHANGE
	await client.login_as_guest()
	await client.join("alley")
	_body = current_scene.get_node("Player")
	var beak: Node2D = current_scene.get_node("Bird/Beak")
	while beak.global_position.x < 100.0:
		await physics_frame
	physics_frame.connect(func() -> void: _body.aim = beak.global_position)
	var judged := []
	while judged.filter(func(shot: Dictionary) -> bool: return not shot.skipped).size() < SHOTS:
		for _shot in 15:
			await _hold("ui_accept", 2)
		judged = (await client.request("shots")).value
	var light: Node2D = current_scene.get_node("Light")
	var heavy: Node2D = current_scene.get_node("Heavy")
	while _body.position.x > heavy.position.x + 30.0:
		await _hold("ui_left", 6)
	await _hold("ui_left", 60)
	while light.position.x < 200.0:
		await _hold("ui_right", 30)
	print(JSON.stringify({"event": "played", "judged": judged, "heavy": heavy.position.x, "walked": _body.position.x}))
	quit()


func _hold(action: StringName, frames: int) -> void:
	Input.action_press(action)
	for _frame in frames:
		await physics_frame
	Input.action_release(action)
	await physics_frame
	await physics_frame
