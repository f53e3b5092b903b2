extends Logger
## Collects what Godot logs as an error or a warning. A runtime error only ends the function it
## happens in, so without this a broken test would pass.

## Whether a script has hit a parse error or a runtime error.
var saw_script_error := false

var _lock := Mutex.new()
var _seen: Array[String] = []


## Returns what was logged since the last call.
func take() -> Array[String]:
	_lock.lock()
	var taken := _seen
	_seen = []
	_lock.unlock()
	return taken


func _log_error(
	_function: String, file: String, line: int, code: String, why: String,
	_notify: bool, type: int, _traces: Array[ScriptBacktrace]
) -> void:
	_lock.lock()
	saw_script_error = saw_script_error or type == ERROR_TYPE_SCRIPT
	_seen.append("%s:%d: %s %s" % [file, line, code, why])
	_lock.unlock()
