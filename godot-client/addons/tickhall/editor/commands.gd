@tool
## The command lines that the panel runs for this project.

const _Exporter := preload("../export/exporter.gd")
const _GoRules := preload("../go_rules.gd")
const _Settings := preload("../settings.gd")
const _Url := preload("../account/url.gd")

const _DATA: String = "res://tickhall-data"


## What runs when the user names no program: the game's own rules, if it has any.
static func default_program() -> String:
	return _GoRules.PROGRAM if _GoRules.exist() else "tickhall"


## The result's value is the start of a command line.
static func program(named: String) -> TickhallResult:
	var runs_go: bool = named.is_empty() and _GoRules.exist()
	var wanted: String = "go" if runs_go else ("tickhall" if named.is_empty() else named)
	var path: String = _find(wanted)
	if path.is_empty():
		return TickhallResult.failure("not_found", (
			'"%s" was not found. Put it on your PATH and restart the editor, ' % wanted
			+ "or put the whole path of your server's program into Program."
		))
	if OS.get_name() != "Windows" and FileAccess.get_unix_permissions(path) & FileAccess.UNIX_EXECUTE_OWNER == 0:
		return TickhallResult.failure("not_found", '"%s" may not be run. Allow it with chmod +x.' % path)
	var command: PackedStringArray = [path]
	if runs_go:
		command.append_array(["-C", ProjectSettings.globalize_path(_GoRules.FOLDER), "run", "."])
	return TickhallResult.success(command)


static func project_url() -> _Url:
	return _Url.new(str(_Settings.read(_Settings.URL)))


## Where the server listens: at the project's URL, unless that is not for a server like this one.
static func server_url() -> _Url:
	var url: _Url = project_url()
	var fits: bool = url.is_local() and url.has_port and not url.is_secure and url.path.trim_suffix("/").is_empty()
	return url if fits else _Url.new(str(_Settings.URL["default"]))


## Makes the folder of levels, which a server needs. The result's value is its arguments.
static func serve(link: String) -> TickhallResult:
	if not project_url().is_valid:
		return project_url().failure()
	var url: _Url = server_url()
	var host: String = "127.0.0.1" if url.host == "localhost" else url.host
	if TCPServer.new().listen(url.port, host) == ERR_ALREADY_IN_USE:
		return TickhallResult.failure("port_in_use", (
			"Port %d is in use, perhaps by a tickhall in a terminal or another editor. " % url.port
			+ "Stop that, or put another port into the project setting tickhall/url."
		))
	DirAccess.make_dir_recursive_absolute(_levels_folder())
	var arguments: PackedStringArray = [
		"serve", "--listen", ("[%s]:%d" if host.contains(":") else "%s:%d") % [host, url.port],
		"--levels", ProjectSettings.globalize_path(_levels_folder()), "--data", ProjectSettings.globalize_path(_DATA),
		"--no-rate-limits", "--drain-timeout", "1s",
		"--game", ProjectSettings.globalize_path("res://"), "--debugger", _debugger_address(),
	]
	if not OS.has_environment("GODOT"):
		arguments.append_array(["--godot", OS.get_executable_path()])
	if not link.is_empty():
		arguments.append_array(["--link", link])
	return TickhallResult.success(arguments)


static func bots(url: _Url, level: String, count: int) -> PackedStringArray:
	# Players of different versions never share a room.
	var version: String = ProjectSettings.get_setting("application/config/version", "")
	return [
		"bots", "--url", url.text, "--level=" + level, "--game-version=" + version,
		"--count", str(count), "--duration", "8h",
	]


## The level of the open scene, or else the first that was exported.
static func likely_level() -> String:
	var levels: PackedStringArray = []
	for file: String in DirAccess.get_files_at(_levels_folder()):
		if file.ends_with(_Exporter.SUFFIX):
			levels.append(file.trim_suffix(_Exporter.SUFFIX))
	var scene: Node = EditorInterface.get_edited_scene_root()
	var open: String = "" if scene == null else scene.scene_file_path.get_file().get_basename()
	if open in levels:
		return open
	return "lobby" if levels.is_empty() else levels[0]


static func _debugger_address() -> String:
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	var host: String = settings.get_setting("network/debug/remote_host")
	return ("[%s]:%d" if host.contains(":") else "%s:%d") % [host, settings.get_setting("network/debug/remote_port")]


static func _levels_folder() -> String:
	return str(_Settings.read(_Settings.LEVELS_FOLDER))


# On Linux and macOS, starting a program that does not exist seems to succeed.
static func _find(name: String) -> String:
	var folders: PackedStringArray = OS.get_environment("PATH").split(";" if OS.get_name() == "Windows" else ":", false)
	folders.insert(0, ProjectSettings.globalize_path("res://"))
	if OS.has_environment("HOME"):
		# An editor that a desktop started lacks the PATH of the user's shell.
		folders.append_array([OS.get_environment("HOME").path_join("go/bin"), "/usr/local/bin", "/usr/local/go/bin"])
		if name.begins_with("~/"):
			name = OS.get_environment("HOME") + name.substr(1)
	for folder: String in folders:
		var path: String = name if name.is_absolute_path() else folder.path_join(name)
		for candidate: String in [path, path + ".exe"]:
			if FileAccess.file_exists(candidate):
				return ProjectSettings.globalize_path(candidate)
	return ""
