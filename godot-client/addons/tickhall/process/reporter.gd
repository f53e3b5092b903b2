extends Logger
## Sends what this process prints, and its errors, to the server's log.

const _Parent := preload("parent.gd")

const _ADDON := "res://addons/tickhall/"
const _LONGEST_TEXT := 4096

var _parent: _Parent


func _init(parent: _Parent) -> void:
	_parent = parent


func _log_message(message: String, error: bool) -> void:
	_report("printerr" if error else "print", message.trim_suffix("\n"), "", 0, Engine.capture_script_backtraces())


func _log_error(function: String, file: String, line: int, code: String, rationale: String,
		_editor_notify: bool, error_type: int, script_backtraces: Array[ScriptBacktrace]) -> void:
	# The debugger repeats each error at which it does not stop.
	if file.ends_with("remote_debugger.cpp"):
		return
	var text := rationale if rationale != "" else code
	if function == "GDScript::reload":
		_report("parse", text, file, line, [])
	else:
		_report("warning" if error_type == ERROR_TYPE_WARNING else "error", text, file, line, script_backtraces)


# The place is the innermost line of the game's own, since that is the one to mend.
func _report(kind: String, text: String, file: String, line: int, backtraces: Array[ScriptBacktrace]) -> void:
	for backtrace in backtraces:
		for frame in backtrace.get_frame_count():
			if not backtrace.get_frame_file(frame).begins_with(_ADDON):
				_parent.send("report", [kind, text.left(_LONGEST_TEXT), backtrace.get_frame_file(frame), backtrace.get_frame_line(frame)])
				return
	# Godot gives its own source as the place of a push_error.
	var is_pushed := file.ends_with("variant_utility.cpp")
	_parent.send("report", [kind, text.left(_LONGEST_TEXT), "" if is_pushed else file, 0 if is_pushed else line])
