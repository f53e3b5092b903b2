@tool
extends VBoxContainer
## The editor's Tickhall panel: a local server, its log, a simulated link and bots.

const _Exporter := preload("../export/exporter.gd")
const _Program := preload("program.gd")
const _Settings := preload("../settings.gd")

const _LINKS: PackedStringArray = ["none", "fibre", "wifi", "mobile"]
const _MOST_LOG_LINES: int = 2000

var _server: _Program = _Program.new()
var _bots: Array[_Program] = []

var _toggle: Button = Button.new()
var _link: OptionButton = OptionButton.new()
var _path: LineEdit = LineEdit.new()
var _level: LineEdit = LineEdit.new()
var _count: SpinBox = SpinBox.new()
var _add_bots: Button = Button.new()
var _bots_status: Label = Label.new()
var _log: RichTextLabel = RichTextLabel.new()


func _init() -> void:
	var bar := HFlowContainer.new()
	add_child(bar)
	_toggle.pressed.connect(_on_toggle)
	bar.add_child(_toggle)
	for link: String in _LINKS:
		_link.add_item(link)
	_add_field(bar, "Lag", _link, "The link that the server imitates, from its next start.")
	_path.text = EditorInterface.get_editor_settings().get_project_metadata("tickhall", "program", "tickhall")
	_path.custom_minimum_size.x = 180
	_add_field(bar, "Program", _path, "The tickhall program, or your game's own build of it.")
	bar.add_child(VSeparator.new())
	_add_bots.text = "Add Bots"
	_add_bots.pressed.connect(_on_add_bots)
	bar.add_child(_add_bots)
	_count.min_value = 1
	_count.max_value = 1000
	_count.value = 5
	_add_field(bar, "Count", _count, "They play until the server stops.")
	_level.placeholder_text = "the open scene"
	_level.custom_minimum_size.x = 130
	_add_field(bar, "Level", _level, "The level that the bots join. If the open scene is none, it is the first that was exported.")
	bar.add_child(_bots_status)
	_log.scroll_following = true
	_log.selection_enabled = true
	_log.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_log.custom_minimum_size.y = 160
	add_child(_log)


func _process(_delta: float) -> void:
	# Read after the check, so that a program's last words are not missed.
	var is_running: bool = _server.is_running()
	say(_server.read())
	for bots: _Program in _bots.duplicate():
		if not bots.is_running():
			_bots.erase(bots)
			_bots_status.text = ""
		# Their line a second would bury the server's log.
		for line: String in bots.read().split("\n", false):
			if "gap p99" in line and bots.is_running():
				_bots_status.text = line
			else:
				say(line + "\n")
	_toggle.text = "Stop Server" if is_running else "Start Server"
	_link.disabled = is_running
	_add_bots.disabled = not is_running


## Adds to the log, as plain text.
func say(text: String) -> void:
	if not text.is_empty():
		_log.add_text(text)
	while _log.get_paragraph_count() > _MOST_LOG_LINES:
		_log.remove_paragraph(0)


func stop() -> void:
	for bots: _Program in _bots:
		bots.stop()
	_server.stop()


func _add_field(bar: Container, title: String, field: Control, help: String) -> void:
	var label := Label.new()
	label.text = title
	field.tooltip_text = help
	bar.add_child(label)
	bar.add_child(field)


func _on_toggle() -> void:
	if _server.is_running():
		stop()
		return
	var levels: String = ProjectSettings.globalize_path(str(_Settings.read(_Settings.LEVELS_FOLDER)))
	DirAccess.make_dir_recursive_absolute(levels)
	var arguments: PackedStringArray = [
		"serve", "--listen", _address(), "--levels", levels, "--data", ProjectSettings.globalize_path("res://tickhall-data"),
		"--no-rate-limits", "--drain-timeout", "1s",
	]
	if _link.selected > 0:
		arguments.append_array(["--link", _LINKS[_link.selected]])
	EditorInterface.get_editor_settings().set_project_metadata("tickhall", "program", _path.text)
	_log.clear()
	_start(_server, arguments)


func _on_add_bots() -> void:
	var level: String = _likely_level() if _level.text.is_empty() else _level.text
	_bots.append(_Program.new())
	_start(_bots[-1], ["bots", "--url", "ws://" + _address(), "--level=" + level, "--count", str(int(_count.value)), "--duration", "8h"])


func _likely_level() -> String:
	var levels: PackedStringArray = []
	for file: String in DirAccess.get_files_at(str(_Settings.read(_Settings.LEVELS_FOLDER))):
		if file.ends_with(_Exporter.SUFFIX):
			levels.append(file.trim_suffix(_Exporter.SUFFIX))
	var scene: Node = EditorInterface.get_edited_scene_root()
	var open: String = "" if scene == null else scene.scene_file_path.get_file().get_basename()
	if open in levels:
		return open
	return "lobby" if levels.is_empty() else levels[0]


func _start(program: _Program, arguments: PackedStringArray) -> void:
	var path: String = _find(_path.text.strip_edges())
	if path.is_empty() or not program.start(path, arguments):
		say('"%s" was not found. Put tickhall on your PATH, or its whole path into Program.\n' % _path.text)


# On Linux and macOS, starting a program that does not exist seems to succeed.
func _find(program: String) -> String:
	var folders: PackedStringArray = OS.get_environment("PATH").split(";" if OS.get_name() == "Windows" else ":")
	folders.insert(0, ProjectSettings.globalize_path("res://"))
	for folder: String in folders:
		var path: String = program if program.is_absolute_path() else folder.path_join(program)
		for candidate: String in [path, path + ".exe"]:
			if FileAccess.file_exists(candidate):
				return ProjectSettings.globalize_path(candidate)
	return ""


# The port is that of the project's URL if that is local, so the game finds this server.
func _address() -> String:
	var found: RegExMatch = RegEx.create_from_string(r"^ws://(?:127\.0\.0\.1|localhost):(\d+)").search(str(_Settings.read(_Settings.URL)))
	return "127.0.0.1:" + ("1910" if found == null else found.get_string(1))
