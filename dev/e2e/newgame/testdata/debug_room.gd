@tool
extends "res://addons/user/use_dock.gd"
## Sets a breakpoint in the room's script, and holds the room there.


class Watcher extends EditorDebuggerPlugin:
	func stopped_session() -> EditorDebuggerSession:
		for session: EditorDebuggerSession in get_sessions():
			if session.is_breaked():
				return session
		return null


func _debugging(port: String, line: String, picture: String) -> void:
	var watcher := Watcher.new()
	add_debugger_plugin(watcher)
	EditorInterface.get_editor_settings().set_setting("network/debug/remote_port", port.to_int())
	EditorInterface.set_main_screen_editor("Script")
	EditorInterface.edit_script(load("res://rules/world.gd") as Script)
	var text := EditorInterface.get_script_editor().get_current_editor().get_base_editor() as CodeEdit
	text.set_line_as_breakpoint(line.to_int() - 1, true)
	await _press(_dock._server_button, "listening")
	_tell("listening")
	await _until(func() -> bool: return watcher.stopped_session() != null and not text.get_executing_lines().is_empty())
	print(JSON.stringify({"event": "stopped", "line": text.get_executing_lines()[0] + 1}))
	# Longer than the server lets a room go without a tick.
	await get_tree().create_timer(7.0).timeout
	if DisplayServer.get_name() != "headless":
		RenderingServer.force_draw()
		get_tree().root.get_texture().get_image().save_png(picture)
	watcher.stopped_session().send_message("continue")
	await _until(func() -> bool: return "has joined" in _dock._log.get_parsed_text())
	_tell("went_on")
