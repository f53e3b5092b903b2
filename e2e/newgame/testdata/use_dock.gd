@tool
extends EditorPlugin
## Uses the Tickhall panel in a real editor: starts a server, saves a changed level, adds bots and stops.

const Dock := preload("res://addons/tickhall/editor/dock.gd")

var _dock: Dock


func _enter_tree() -> void:
	if OS.get_cmdline_user_args().size() == 1:
		_use.call_deferred(OS.get_cmdline_user_args()[0])


func _use(picture: String) -> void:
	await _until(func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning())
	# The editor opens the main scene a moment after it starts.
	await _until(func() -> bool: return EditorInterface.get_edited_scene_root() != null)
	for node: Node in get_tree().root.find_children("*", "VBoxContainer", true, false):
		if node is Dock:
			_dock = node
	_dock._path.text = "no such program"
	await _press(_dock._toggle, "was not found")
	_dock._path.text = "tickhall"
	_dock._link.selected = 1
	await _press(_dock._toggle, "level loaded")

	EditorInterface.open_scene_from_path("res://world.tscn")
	await _until(func() -> bool: return EditorInterface.get_edited_scene_root() != null and EditorInterface.get_edited_scene_root().name == "World")
	EditorInterface.set_main_screen_editor("2D")
	EditorInterface.get_edited_scene_root().get_node("TickhallLevel").set("speed", 123.0)
	EditorInterface.save_scene()
	await _until(func() -> bool: return _dock._log.get_parsed_text().count("level loaded") == 2)

	_dock._add_bots.pressed.emit()
	await _until(func() -> bool: return "5 of 5 bots" in _dock._bots_status.text)
	make_bottom_panel_item_visible(_dock)
	for frame: int in 5:
		await get_tree().process_frame
	RenderingServer.force_draw()
	get_tree().root.get_texture().get_image().save_png(picture)
	_dock._toggle.pressed.emit()
	await _until(func() -> bool: return _dock._toggle.text == "Start Server")
	print(JSON.stringify({"event": "stopped", "log": _dock._log.get_parsed_text()}))
	get_tree().quit()


func _press(button: Button, awaited: String) -> void:
	button.pressed.emit()
	await _until(func() -> bool: return awaited in _dock._log.get_parsed_text())


func _until(condition: Callable) -> void:
	var shown := ""
	while not condition.call():
		await get_tree().process_frame
		# A test that gives up then shows how far it got.
		if _dock != null and shown != _dock._log.get_parsed_text():
			shown = _dock._log.get_parsed_text()
			print(shown)
