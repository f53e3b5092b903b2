extends SceneTree
## Uses a new game in one way, which the first argument names, with the server that the second names.
## It prints only what that user would see, and lingers, so that a message that repeats does so.

const _LINGER_FRAMES := 40

var _client: TickhallClient


func _initialize() -> void:
	await process_frame
	var args := OS.get_cmdline_user_args()
	_client = root.get_node("Tickhall")
	_client.url = args[1]
	await call("_" + args[0], args[2])
	for frame in _LINGER_FRAMES:
		await process_frame
	quit()


func _reading_results(level: String) -> void:
	var result := await _client.login_as_guest()
	if result.ok:
		result = await _client.join(level)
	_show(result)


func _ignoring_results(level: String) -> void:
	await _client.login_as_guest()
	await _client.join(level)


func _joining_first(level: String) -> void:
	_show(await _client.join(level))


func _forgetting_await(level: String) -> void:
	_client.login_as_guest.call()
	await _client.join(level)
	await _until(func() -> bool: return _client.account.is_logged_in)


func _pressing_guest(_level: String) -> void:
	var guest := await _press_guest()
	var status: Label = current_scene.get_node("%Status")
	await _until(func() -> bool: return _client.account.is_logged_in or not guest.disabled)
	if _client.account.is_logged_in:
		await _join_ends()
	else:
		print(status.text)


func _running_the_level(level: String) -> void:
	await _open("res://%s.tscn" % level)


func _playing_the_level(level: String) -> void:
	await _client.login_as_guest()
	change_scene_to_file("res://%s.tscn" % level)
	await _join_ends()


func _meeting_monsters(level: String) -> void:
	await _playing_the_level(level)
	await _until(func() -> bool: return _client.entities.size() > 2)


func _closing_while_logging_in(_level: String) -> void:
	await _press_guest()
	quit()


func _closing_while_fetching_walls(_level: String) -> void:
	await _press_guest()
	await _until(func() -> bool: return not _client.find_children("*", "HTTPRequest", true, false).is_empty())
	quit()


func _closing_while_joining(level: String) -> void:
	await _client.login_as_guest()
	change_scene_to_file("res://%s.tscn" % level)
	await _until(func() -> bool: return _client.clock.latency > 0.0)
	quit()


func _press_guest() -> Button:
	await _open("res://main.tscn")
	var guest: Button = current_scene.get_node("%Guest")
	await _until(func() -> bool: return not guest.disabled)
	guest.pressed.emit()
	return guest


func _show(result: TickhallResult) -> void:
	if not result.ok:
		print(result.code, ": ", result.message)


func _open(scene: String) -> void:
	change_scene_to_file(scene)
	await _until(func() -> bool: return current_scene != null)


func _join_ends() -> void:
	await _client.state_changed
	await _until(func() -> bool: return _client.state != TickhallClient.State.JOINING)


func _until(condition: Callable) -> void:
	while not condition.call():
		await process_frame
