@tool
extends RefCounted
## A program that the editor runs, and whose output it reads without waiting.

var _pid: int = -1
var _pipes: Array[FileAccess] = []
var _unfinished: Array[PackedByteArray] = []


## Returns whether the program could be started.
func start(path: String, arguments: PackedStringArray) -> bool:
	var started: Dictionary = OS.execute_with_pipe(path, arguments, false)
	if started.is_empty():
		return false
	_pid = started["pid"]
	_pipes = [started["stdio"], started["stderr"]]
	_unfinished = [PackedByteArray(), PackedByteArray()]
	return true


func is_running() -> bool:
	if _pid != -1 and not OS.is_process_running(_pid):
		_pid = -1
	return _pid != -1


## Asks the program to stop, so that a server saves first. Windows has no way to ask.
func stop() -> void:
	if not is_running():
		return
	if OS.get_name() == "Windows":
		OS.kill(_pid)
		_pid = -1
	else:
		OS.execute("/bin/sh", ["-c", "kill -TERM %d" % _pid])


## Returns the whole lines that it has printed since the last call.
func read() -> String:
	const NEWLINE: int = 10
	const MOST_BYTES: int = 65536
	var text: String = ""
	for i: int in _pipes.size():
		var bytes: PackedByteArray = _unfinished[i] + _pipes[i].get_buffer(MOST_BYTES)
		var end: int = bytes.rfind(NEWLINE) + 1 if not bytes.is_empty() else 0
		text += bytes.slice(0, end).get_string_from_utf8()
		_unfinished[i] = bytes.slice(end)
	return text
