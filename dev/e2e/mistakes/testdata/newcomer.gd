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


func _becoming_a_guest(_level: String) -> void:
	await _press_guest()
	await _until(func() -> bool: return _client.account.is_logged_in)


func _running_the_level(level: String) -> void:
	await _open("res://%s.tscn" % level)


func _playing_the_level(level: String) -> void:
	await _client.login_as_guest()
	change_scene_to_file("res://%s.tscn" % level)
	await _join_ends()


func _meeting_monsters(level: String) -> void:
	await _playing_the_level(level)
	await _until(func() -> bool: return _client.entities.size() > 2)


func _travelling(level: String) -> void:
	await _playing_the_level("world")
	_client.scene_mode = TickhallClient.SceneMode.KEEP
	_show(await _client.request("travel", level))
	await _until(func() -> bool: return _client.state != TickhallClient.State.MOVING and _client.level != "world")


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


# Godot reports leaks once, at exit, so one run leaves every kind of call waiting.
func _closing_while_awaiting(level: String) -> void:
	await _client.login_as_guest()
	await _client.join(level)
	_start(_client.request.bind("chat", "bye"))
	_start(_client.list_rooms.bind(level))
	_start(_client.join.bind(level))
	_start(_client.resume)
	_start(_client.resume)
	_start(_client.login.bind("ana", "a long password"))
	quit()


func _closing_while_dialling(_level: String) -> void:
	_start(_client.login_as_guest)
	_start(_client.account.request_reset.bind("ana@example.com"))
	quit()


func _closing_while_the_scene_loads(level: String) -> void:
	await _client.login_as_guest()
	_client.scene_mode = TickhallClient.SceneMode.CHANGE
	_start(_client.join.bind(level))
	await _client.level_changed
	quit()


func _joining_from_a_menu(level: String) -> void:
	await _client.login_as_guest()
	_client.scene_mode = TickhallClient.SceneMode.CHANGE
	current_scene = _start(_client.join.bind(level))
	await _client.joined


func _start(request: Callable) -> Node:
	var menu := _Menu.new(request)
	root.add_child(menu)
	return menu


func _press_guest() -> Button:
	var main_scene: String = ProjectSettings.get_setting("application/run/main_scene")
	await _open(main_scene)
	var guest: Button = current_scene.find_child("Guest", true, false)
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


## A game's own node, which awaits a call through a function of its own.
class _Menu extends Node:
	var _request: Callable

	func _init(request: Callable) -> void:
		_request = request

	func _ready() -> void:
		await _ask()

	func _ask() -> void:
		var _local := RefCounted.new()
		await _request.call()
		if not is_inside_tree():
			print(_request, " resumed a node that has left the tree.")
