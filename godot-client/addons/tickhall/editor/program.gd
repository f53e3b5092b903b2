@tool
extends RefCounted
## A tickhall command that the editor runs, and whose output it reads without waiting.

## Whether it runs still, but has been asked to stop.
var is_stopping: bool = false

var _pid: int = -1
var _pipes: Array[FileAccess] = []
var _unfinished: Array[PackedByteArray] = []


## Takes the program's path and its arguments, and returns whether it could be started.
func start(command: PackedStringArray) -> bool:
	# With this flag it stops when its input has a line, or ends as it does if the editor crashes.
	var arguments: PackedStringArray = command.slice(1) + PackedStringArray(["--supervised"])
	var started: Dictionary = OS.execute_with_pipe(command[0], arguments, false)
	if started.is_empty():
		return false
	_pid = started["pid"]
	_pipes = [started["stdio"], started["stderr"]]
	_unfinished = [PackedByteArray(), PackedByteArray()]
	return true


func is_running() -> bool:
	if _pid != -1 and not OS.is_process_running(_pid):
		_pid = -1
		is_stopping = false
	return _pid != -1


## Asks it to stop, so that a server saves first.
func stop() -> void:
	if is_running() and not is_stopping:
		is_stopping = true
		_pipes[0].store_line("")


func kill() -> void:
	if is_running():
		# Under "go run" the server is a child, which outlives the kill. A second line ends it at once.
		_pipes[0].store_line("")
		OS.kill(_pid)
		_pid = -1
		is_stopping = false


## Returns the whole lines that it has printed since the last call.
func read() -> PackedStringArray:
	const NEWLINE: int = 10
	const MOST_BYTES: int = 65536
	var has_ended: bool = not is_running()
	var text: String = ""
	for i: int in _pipes.size():
		var bytes: PackedByteArray = _unfinished[i] + _pipes[i].get_buffer(MOST_BYTES)
		var end: int = bytes.size() if has_ended or bytes.is_empty() else bytes.rfind(NEWLINE) + 1
		text += bytes.slice(0, end).get_string_from_utf8() + "\n"
		_unfinished[i] = bytes.slice(end)
	if has_ended:
		_pipes.clear()
	return text.split("\n", false)
