extends SceneTree
## A player's game that reads the cup, by code and in the ready scene. Given a theme and a folder, it takes pictures.

var _client: TickhallClient
var _panel: TickhallLeaderboardPanel
var _args := OS.get_cmdline_user_args()


func _initialize() -> void:
	await process_frame
	_client = root.get_node("Tickhall")
	_client.url = _args[0]
	var seen := {"event": "seen", "logged_out": (await _client.leaderboard("cup").top()).code}
	_panel = (load("res://addons/tickhall/ui/leaderboard.tscn") as PackedScene).instantiate()
	_panel.board_name = "cup"
	_panel.page_size = 5
	if _args.size() > 1:
		_panel.theme = load(_args[1])
	root.add_child(_panel)
	await _client.login_as_guest()
	await _client.join("track")
	await _client.request("score", -9223372036854775807 - 1)
	seen.top = _text(await _client.leaderboard("cup").top(2))
	seen.around = _text(await _client.leaderboard("cup").around_me(1)).replace(_client.me.name, "me")
	seen.named = _text(await _client.leaderboard("cup").players(["dana", "nobody", "bruno"]))
	var period: Dictionary = (await _client.leaderboard("cup").period()).value
	seen.period = var_to_str([period.size, period.resets, period.ends_at - period.starts_at, period.ends_at % 86400, period.ends_in > 0])
	await _press(JOY_BUTTON_A)
	await _await_first_name("ada", "top")
	await _press(JOY_BUTTON_DPAD_RIGHT)
	await _press(JOY_BUTTON_A)
	await _await_first_name("flo", "around")
	await _press(JOY_BUTTON_DPAD_RIGHT)
	await _press(JOY_BUTTON_A)
	await _await_first_name("ada", "higher")
	_panel.get_node("%Earlier").pressed.emit()
	await _await_first_name("", "earlier")
	seen.earlier = _panel.get_node("%Status").text
	await _client.request("score", 2600)
	_panel.get_node("%Later").pressed.emit()
	_panel.get_node("%Me").pressed.emit()
	await _await_first_name("cleo", "leaderboard")
	print(JSON.stringify(seen))
	quit()


func _text(result: TickhallResult) -> String:
	var parts := PackedStringArray()
	for row: Dictionary in result.value:
		parts.append("%s.%s=%s" % [var_to_str(row.rank), row.name, var_to_str(row.score)])
	return " ".join(parts)


func _press(button: JoyButton) -> void:
	for is_down: bool in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = is_down
		Input.parse_input_event(event)
		await process_frame
		await process_frame


func _await_first_name(wanted: String, picture: String) -> void:
	while _panel.get_node("%Rows").get_child(1).text != wanted:
		await process_frame
	if _args.size() > 1:
		await process_frame
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().get_region(_panel.get_global_rect().grow(12)).save_png(_args[2].path_join(picture + ".png"))
