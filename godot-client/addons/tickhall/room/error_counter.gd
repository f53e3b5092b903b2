extends Logger
## Counts the errors that leave a script's work half done. Only the server loads this, since Godot 4.4 has no Logger.

## Called on the main thread for each.
var counted: Callable


func _log_error(function: String, file: String, _line: int, code: String, _rationale: String,
		_editor_notify: bool, error_type: int, _script_backtraces: Array[ScriptBacktrace]) -> void:
	if OS.get_thread_caller_id() != OS.get_main_thread_id():
		return
	# Godot reports a failed change to a container, such as remove_at(99), as an error of its own.
	var is_of_container := ("core/variant/" in file or "core/templates/" in file) and function != "push_error"
	# A stack that has overflowed has no room for this function, but its unwinding is reported too.
	var is_overflow := code.begins_with("Stack underflow")
	if error_type == ERROR_TYPE_SCRIPT or (error_type == ERROR_TYPE_ERROR and (is_of_container or is_overflow)):
		counted.call()
