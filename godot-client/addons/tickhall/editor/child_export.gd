@tool
## Exports levels in a second Godot, which reads the saved files as a game does.
##
## The editor cannot do that itself. It does not run a game's scripts, so their computed defaults
## read as null, and it holds resources that differ in small ways from their files.

const _Outcome := preload("../export/outcome.gd")

const _COMMAND: String = "res://addons/tickhall/export/command.gd"
const _PATIENCE_SECONDS: float = 60.0
const _ERROR_LINE: String = r"(?m)^(SCRIPT )?ERROR: .*(\n\s+at: .*res://.*)?"
const _ERRORS_SHOWN: int = 8


## Waits for the export, so that a game that is run next finds its levels ready.
static func run(scenes: PackedStringArray, folder: String, patience: float = _PATIENCE_SECONDS) -> Array[_Outcome]:
	var outcomes: Array[_Outcome] = []
	if scenes.is_empty():
		return outcomes
	var job_path: String = OS.get_temp_dir().path_join("tickhall-export-%s.json" % Crypto.new().generate_random_bytes(8).hex_encode())
	var log_path: String = job_path.get_basename() + ".log"
	var failure: String = _write(job_path, JSON.stringify({"scenes": scenes, "folder": folder}))
	if failure.is_empty():
		failure = _run_godot(job_path, log_path, patience)
	var answers: Array = _answers_in(job_path)
	for i: int in scenes.size():
		var outcome: _Outcome = _Outcome.new()
		outcome.scene = scenes[i]
		outcome.error = "Godot ended before it had a result" if failure.is_empty() else failure
		if i < answers.size():
			outcome.file = answers[i]["file"]
			outcome.error = answers[i]["error"]
			outcome.warnings = answers[i]["warnings"]
		if not outcome.error.is_empty():
			outcome.error += _errors_in(log_path)
		outcomes.append(outcome)
	DirAccess.remove_absolute(job_path)
	DirAccess.remove_absolute(log_path)
	return outcomes


static func _write(path: String, text: String) -> String:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null or not file.store_string(text):
		return "%s cannot be written; make room there" % path
	return ""


# Returns what went wrong, or "".
static func _run_godot(job_path: String, log_path: String, patience: float) -> String:
	var command: PackedStringArray = _own_command()
	command.append_array([
		"--headless", "--quiet", "--no-header", "--path", ProjectSettings.globalize_path("res://"), "--log-file", log_path,
		"--quit-after", "1", "--script", _COMMAND, "--", job_path,
	])
	var pid: int = OS.create_process(command[0], command.slice(1))
	if pid == -1:
		return "%s could not be started; restart the editor" % command[0]
	var deadline: int = Time.get_ticks_msec() + int(patience * 1000.0)
	while OS.is_process_running(pid):
		if Time.get_ticks_msec() > deadline:
			OS.kill(pid)
			return "the export took over %d s; look for an endless loop in the _init or a setter of the scene's scripts" % patience
		OS.delay_msec(10)
	return ""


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
