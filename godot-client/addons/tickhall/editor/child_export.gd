@tool
extends RefCounted
## Exports levels in a second Godot, which reads the saved files as a game does.
##
## The editor cannot do that itself. It does not run a game's scripts, so their computed defaults
## read as null, and it holds resources that differ in small ways from their files.

const _Outcome := preload("../export/outcome.gd")

const _COMMAND: String = "res://addons/tickhall/export/command.gd"
const _PATIENCE_SECONDS: float = 60.0
const _ERROR_LINE: String = r"(?m)^(SCRIPT )?ERROR: .*(\n\s+at: .*res://.*)?"
const _ERRORS_SHOWN: int = 8
const _PIPE_BYTES: int = 65536

var _scenes: PackedStringArray
var _job_path: String = OS.get_temp_dir().path_join("tickhall-export-%s.json" % Crypto.new().generate_random_bytes(8).hex_encode())
var _log_path: String = _job_path.get_basename() + ".log"
var _patience: float
var _began_msec: int = Time.get_ticks_msec()
## The child's, or -1 once it has ended.
var _pid: int = -1
## The child's output, which is kept from the editor's terminal. It may warn of ids that the editor
## has only just given to files, and its errors are in its log.
var _pipes: Array[FileAccess] = []
var _failure: String


## Starts the export, and does not wait for it.
func _init(scenes: PackedStringArray, folder: String, patience: float = _PATIENCE_SECONDS) -> void:
	_scenes = scenes
	_patience = patience
	if not scenes.is_empty():
		_failure = _write(_job_path, JSON.stringify({"scenes": scenes, "folder": folder}))
		if _failure.is_empty():
			_start_godot()


## Ends a child that has run for too long.
func is_done() -> bool:
	# A full pipe would stop the child.
	for pipe: FileAccess in _pipes:
		pipe.get_buffer(_PIPE_BYTES)
	if _pid != -1 and not OS.is_process_running(_pid):
		_pid = -1
	elif _pid != -1 and Time.get_ticks_msec() - _began_msec > _patience * 1000.0:
		OS.kill(_pid)
		_pid = -1
		_failure = "the export took over %d s; look for an endless loop in the _init or a setter of the scene's scripts" % _patience
	return _pid == -1


## Waits until it is done, and returns an outcome for each scene. Call it once.
func finish() -> Array[_Outcome]:
	var outcomes: Array[_Outcome] = []
	if _scenes.is_empty():
		return outcomes
	while not is_done():
		OS.delay_msec(10)
	var answers: Array = _answers_in(_job_path)
	for i: int in _scenes.size():
		var outcome: _Outcome = _Outcome.new()
		outcome.scene = _scenes[i]
		outcome.error = "Godot ended before it had a result" if _failure.is_empty() else _failure
		if i < answers.size():
			outcome.file = answers[i]["file"]
			outcome.error = answers[i]["error"]
			outcome.warnings = answers[i]["warnings"]
		if not outcome.error.is_empty():
			outcome.error += _errors_in(_log_path)
		outcomes.append(outcome)
	DirAccess.remove_absolute(_job_path)
	DirAccess.remove_absolute(_log_path)
	return outcomes


static func _write(path: String, text: String) -> String:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null or not file.store_string(text):
		return "%s cannot be written; make room there" % path
	return ""


func _start_godot() -> void:
	var command: PackedStringArray = _own_command()
	command.append_array([
		"--headless", "--quiet", "--no-header", "--path", ProjectSettings.globalize_path("res://"), "--log-file", _log_path,
		"--quit-after", "1", "--script", _COMMAND, "--", _job_path,
	])
	var started: Dictionary = OS.execute_with_pipe(command[0], command.slice(1), false)
	if started.is_empty():
		_failure = "%s could not be started; restart the editor" % command[0]
		return
	_pid = started["pid"]
	_pipes = [started["stdio"], started["stderr"]]


# A Godot that was started through Linux's dynamic loader takes the loader for its own executable.
static func _own_command() -> PackedStringArray:
	var command: PackedStringArray = [OS.get_executable_path()]
	if not command[0].get_file().begins_with("ld-linux"):
		return command
	var words: FileAccess = FileAccess.open("/proc/self/cmdline", FileAccess.READ)
	var bytes: PackedByteArray = words.get_buffer(1 << 16)
	var start: int = bytes.find(0) + 1
	# The loader's options come first, and the first file among them is Godot.
	while start < bytes.size() and (command.size() == 1 or not FileAccess.file_exists(command[-1])):
		command.append(bytes.slice(start, bytes.find(0, start)).get_string_from_utf8())
		start = bytes.find(0, start) + 1
	return command


static func _answers_in(job_path: String) -> Array:
	var json: JSON = JSON.new()
	if json.parse(FileAccess.get_file_as_string(job_path)) != OK:
		return []
	var answer: Dictionary = json.data
	return answer.get("outcomes", [])


static func _errors_in(log_path: String) -> String:
	var said: String = ""
	for found: RegExMatch in RegEx.create_from_string(_ERROR_LINE).search_all(FileAccess.get_file_as_string(log_path)).slice(0, _ERRORS_SHOWN):
		said += "\n  " + found.get_string()
	return "" if said.is_empty() else "\nGodot said:" + said
