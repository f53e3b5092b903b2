@tool
extends VBoxContainer
## The editor's Tickhall panel: a local server, its log, a simulated link and bots.

const _Commands := preload("commands.gd")
const _LogView := preload("log_view.gd")
const _Program := preload("program.gd")
const _Url := preload("../account/url.gd")

const _LINKS: PackedStringArray = ["none", "fibre", "wifi", "mobile"]

var _server: _Program = _Program.new()
var _bots: _Program = _Program.new()
var _url: _Url
var _bots_progress: RegEx = RegEx.create_from_string(r"^(?:joining|playing) .*?(\d+ of \d+ bots)")

var _server_button: Button = Button.new()
var _link: OptionButton = OptionButton.new()
var _path: LineEdit = LineEdit.new()
var _bots_button: Button = Button.new()
var _count: SpinBox = SpinBox.new()
var _level: LineEdit = LineEdit.new()
var _bots_status: Label = Label.new()
var _log: _LogView = _LogView.new()


func _init() -> void:
	var editor_scale: float = EditorInterface.get_editor_scale()
	var bar := HFlowContainer.new()
	add_child(bar)
	_server_button.pressed.connect(_on_server_button)
	bar.add_child(_server_button)
	for link: String in _LINKS:
		_link.add_item(link)
	_add_field(bar, "Lag", _link, "The link that the server imitates. Stop the server to change it.")
	_path.text = EditorInterface.get_editor_settings().get_project_metadata("tickhall", "program", "")
	_path.placeholder_text = _Commands.default_program()
	_path.custom_minimum_size.x = 170 * editor_scale
	_add_field(bar, "Program", _path, "The path of the tickhall program, or of your game's own build of it.")
	bar.add_child(VSeparator.new())
	_bots_button.pressed.connect(_on_bots_button)
	bar.add_child(_bots_button)
	_count.min_value = 1
	_count.max_value = 1000
	_count.value = 5
	_add_field(bar, "Count", _count, "How many bots.")
	_level.placeholder_text = "the open scene"
	_level.custom_minimum_size.x = 130 * editor_scale
	_add_field(bar, "Level", _level, "The level that the bots join. If the open scene is none, it is the first that was exported.")
	bar.add_child(_bots_status)
	_log.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_log.custom_minimum_size.y = 160 * editor_scale
	add_child(_log)


func _process(_delta: float) -> void:
	for line: String in _server.read():
		_log.add_output(line)
	for line: String in _bots.read():
		# Their line a second would bury the server's log.
		var progress: RegExMatch = _bots_progress.search(line)
		if progress == null:
			_log.add_output(line)
		else:
			_bots_status.text = progress.get_string(1)
	_show_state()


## Adds a line to the log.
func note(line: String) -> void:
	_log.add_note(line)


func stop() -> void:
	_bots.stop()
	_server.stop()


func _add_field(bar: Container, title: String, field: Control, help: String) -> void:
	var label := Label.new()
	label.text = title
	field.tooltip_text = help
	var pair := HBoxContainer.new()
	pair.add_child(label)
	pair.add_child(field)
	bar.add_child(pair)


func _show_state() -> void:
	var has_server: bool = _server.is_running()
	var has_bots: bool = _bots.is_running()
	if not has_server:
		_bots.stop()
	_server_button.text = ("Kill Server" if _server.is_stopping else "Stop Server") if has_server else "Start Server"
	_server_button.icon = get_theme_icon(&"Stop" if has_server else &"Play", &"EditorIcons")
	_link.disabled = has_server
	_bots_button.text = "Remove Bots" if has_bots else "Add Bots"
	_bots_button.disabled = not has_server or _server.is_stopping or _bots.is_stopping
	_bots_status.visible = has_bots


func _on_server_button() -> void:
	if _server.is_stopping:
		_server.kill()
	elif _server.is_running():
		stop()
	else:
		_start_server()


func _start_server() -> void:
	EditorInterface.get_editor_settings().set_project_metadata("tickhall", "program", _path.text)
	_log.clear()
	var serve: TickhallResult = _Commands.serve(_LINKS[_link.selected] if _link.selected > 0 else "")
	if not serve.ok:
		_log.add_fault(serve.message)
		return
	_url = _Commands.server_url()
	var arguments: PackedStringArray = serve.value
	if _start(_server, arguments) and _url.text != _Commands.project_url().text:
		_log.add_fault("The game will not use this server, since the project setting tickhall/url is %s. Set it to %s." % [
			_Commands.project_url().text, _url.text,
		])


func _on_bots_button() -> void:
	if _bots.is_running():
		_bots.stop()
		return
	var level: String = _level.text.strip_edges()
	_bots_status.text = ""
	_start(_bots, _Commands.bots(_url, _Commands.likely_level() if level.is_empty() else level, int(_count.value)))


func _start(program: _Program, arguments: PackedStringArray) -> bool:
	# A path that was copied from a file manager may come in quotes.
	var found: TickhallResult = _Commands.program(_path.text.strip_edges().trim_prefix('"').trim_suffix('"'))
	if not found.ok:
		_log.add_fault(found.message)
		return false
	var command: PackedStringArray = found.value
	if not program.start(command + arguments):
		_log.add_fault('"%s" could not be started. Check that it is a program for this system.' % command[0])
		return false
	if command.size() > 1:
		_log.add_note("Building the game's Go module. The first time, that takes a while.")
	return true
