@tool
extends EditorPlugin
## Uses the Tickhall panel in a real editor, in the way that the first argument names. Each event holds the panel's log.

const Dock := preload("res://addons/tickhall/editor/dock.gd")

var _dock: Dock


func _enter_tree() -> void:
	if not OS.get_cmdline_user_args().is_empty():
		_use.call_deferred(OS.get_cmdline_user_args())


func _use(args: PackedStringArray) -> void:
	await _until(func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning())
	# The editor opens the main scene a moment after it starts.
	await _until(func() -> bool: return EditorInterface.get_edited_scene_root() != null)
	for node: Node in get_tree().root.find_children("*", "VBoxContainer", true, false):
		if node is Dock:
			_dock = node
	await callv("_" + args[0], args.slice(1))


func _running_go_rules() -> void:
	await _press(_dock._server_button, "listening")
	await _press(_dock._server_button, "the rules hang")
	_tell("hanging")
	OS.read_string_from_stdin(16)
	await _until(func() -> bool: return _dock._server_button.text == "Kill Server")
	_dock._server_button.pressed.emit()
	await _until(func() -> bool: return _dock._server_button.text == "Start Server")
	_tell("killed")


# It edits a shape that the open scene shares with another level, and saves in both of the editor's ways.
func _saving_a_shape() -> void:
	await _open_the_level()
	var shape: RectangleShape2D = load("res://pillar.tres")
	shape.size = Vector2(50, 50)
	EditorInterface.call("set_object_edited", shape, true)
	EditorInterface.save_scene_as("res://world.tscn", false)
	await _until(func() -> bool: return _dock._log.get_parsed_text().count("Exported res://") == 2)
	_tell("saved_with_the_scene")
	OS.read_string_from_stdin(16)
	shape.size = Vector2(70, 70)
	EditorInterface.edit_resource(shape)
	for menu: MenuButton in get_tree().root.find_children("*", "InspectorDock", true, false)[0].find_children("*", "MenuButton", true, false):
		if menu.item_count > 0 and menu.get_popup().get_item_text(0) == "Save":
			menu.get_popup().id_pressed.emit(menu.get_popup().get_item_id(0))
	await _until(func() -> bool: return _dock._log.get_parsed_text().count("Exported res://") == 4)
	_tell("saved_alone")


func _touring_and_crashing(picture: String) -> void:
	await _make_mistakes()
	_dock._link.selected = 1
	await _press(_dock._server_button, "listening")
	await _change_the_level()
	await _add_bots(picture)
	_dock._level.text = "[b]pit[/b]"
	await _press(_dock._bots_button, "unknown_level")
	_dock._server_button.pressed.emit()
	await _until(func() -> bool: return _dock._server_button.text == "Start Server")
	_tell("stopped")
	await _press(_dock._server_button, "listening")
	_tell("crashing")
	OS.kill(OS.get_process_id())


func _make_mistakes() -> void:
	_dock._path.text = "no such program"
	_dock._server_button.pressed.emit()
	_tell("no_program")
	_dock._path.text = ""
	var url: String = ProjectSettings.get_setting("tickhall/url")
	var other := TCPServer.new()
	other.listen(url.get_slice(":", 2).to_int(), "127.0.0.1")
	_dock._server_button.pressed.emit()
	_tell("port_in_use")
	other.stop()
	ProjectSettings.set_setting("tickhall/url", url.replace("ws:", "http:"))
	_dock._server_button.pressed.emit()
	_tell("bad_url")
	ProjectSettings.set_setting("tickhall/url", url)
	await get_tree().process_frame


func _open_the_level() -> void:
	EditorInterface.open_scene_from_path("res://world.tscn")
	await _until(func() -> bool: return EditorInterface.get_edited_scene_root() != null and EditorInterface.get_edited_scene_root().name == "World")


func _change_the_level() -> void:
	await _open_the_level()
	EditorInterface.set_main_screen_editor("2D")
	EditorInterface.get_edited_scene_root().get_node("TickhallLevel").set("speed", 123.0)
	# With no thumbnail, which an editor with no window cannot draw.
	EditorInterface.save_scene_as("res://world.tscn", false)
	await _until(func() -> bool: return _dock._log.get_parsed_text().count("level loaded") == 2)


func _add_bots(picture: String) -> void:
	_dock._bots_button.pressed.emit()
	await _until(func() -> bool: return _dock._bots_status.text == "5 of 5 bots")
	make_bottom_panel_item_visible(_dock)
	for frame: int in 5:
		await get_tree().process_frame
	if DisplayServer.get_name() != "headless":
		RenderingServer.force_draw()
		get_tree().root.get_texture().get_image().save_png(picture)
	_tell("bots_play")
	OS.read_string_from_stdin(16)
	_dock._bots_button.pressed.emit()
	await _until(func() -> bool: return _dock._bots_button.text == "Add Bots")


func _press(button: Button, awaited: String) -> void:
	button.pressed.emit()
	await _until(func() -> bool: return awaited in _dock._log.get_parsed_text())


func _tell(event: String) -> void:
	print(JSON.stringify({"event": event, "log": _dock._log.get_parsed_text()}))


func _until(condition: Callable) -> void:
	var shown := ""
	while not condition.call():
		await get_tree().process_frame
		# A test that gives up then shows how far it got.
		if _dock != null and shown != _dock._log.get_parsed_text():
			shown = _dock._log.get_parsed_text()
			print(shown)
