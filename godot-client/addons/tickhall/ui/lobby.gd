@tool
@icon("lobby.svg")
class_name TickhallLobby
extends CenterContainer
## A ready-made lobby: a queue for a match, and then its teams, with a button to say that one is ready.
##
## Instantiate [code]res://addons/tickhall/ui/lobby.tscn[/code] in your menu, and set [member level]. Put another in
## the level's own scene, where it shows the teams until the match starts. It is made of plain
## controls, so it takes the game's theme and translations, and works with a gamepad.

const _Form := preload("form.gd")
const _Gamepad := preload("gamepad.gd")
const _Lookup := preload("../lookup.gd")
const _MouseGuard := preload("mouse_guard.gd")
const _Setup := preload("setup.gd")

const _MOST_COLUMNS := 4
const _DIM := Color(1.0, 1.0, 1.0, 0.6)

## The level to find a match of. If it is empty, the lobby offers no search of its own.
@export var level: String = ""
## Only players whose properties are all equal are matched, such as [code]{"mode": "ranked"}[/code].
@export var properties: Dictionary = {}
## The heading. If empty, it is the level's name.
@export var title: String = ""

## The client that searches. If it is unset when this node is ready, it is the autoload.
var client: TickhallClient

var _problem := ""

@onready var _panel: PanelContainer = get_node_or_null(^"%Panel")
@onready var _title: Label = get_node_or_null(^"%Title")
@onready var _scroll: ScrollContainer = get_node_or_null(^"%Scroll")
@onready var _teams: GridContainer = get_node_or_null(^"%Teams")
@onready var _status: Label = get_node_or_null(^"%Status")
@onready var _action: Button = get_node_or_null(^"%Action")


func _ready() -> void:
	set_process(false)
	if _Setup.can_run(self, _get_configuration_warnings()):
		_panel.hide()
		_fit_font()
		theme_changed.connect(_fit_font)
		add_child(_MouseGuard.new(_panel), false, INTERNAL_MODE_BACK)
		add_child(_Gamepad.new(_panel, _go_back), false, INTERNAL_MODE_BACK)
		# Deferred, so that a parent's _ready can set the client first.
		_start.call_deferred()


func _process(_delta: float) -> void:
	_show_status()
	_scroll.custom_minimum_size.y = minf(_teams.get_combined_minimum_size().y, get_viewport_rect().size.y * 0.5)
	# The focus stays on the button, so a long list scrolls with up and down.
	if _action.has_focus():
		_scroll.scroll_vertical += roundi(Input.get_axis(&"ui_up", &"ui_down") * get_theme_default_font_size() / 2.0)


func _get_configuration_warnings() -> PackedStringArray:
	return _Setup.warnings(self, ^"%Action", "lobby.tscn")


func _fit_font() -> void:
	_Form.fit_font(self, _title, [_action])
	_teams.add_theme_constant_override(&"h_separation", get_theme_default_font_size() * 2)
	_teams.add_theme_constant_override(&"v_separation", floori(get_theme_default_font_size() * 0.4))


func _start() -> void:
	if client == null and is_inside_tree():
		client = _Lookup.needed_client(self)
	if client == null:
		return
	client.matchmaking.changed.connect(_show)
	client.matchmaking.search_ended.connect(_on_search_ended)
	client.account.logged_in.connect(_show)
	client.account.logged_out.connect(_show.unbind(2))
	visibility_changed.connect(_focus)
	_show()


func _is_gathering() -> bool:
	return client.matchmaking.team > 0 and not client.matchmaking.has_match_started


func _show() -> void:
	var matchmaking := client.matchmaking
	var was_shown := _panel.visible
	var can_search := not level.is_empty() and client.account.is_logged_in and matchmaking.team == 0
	_panel.visible = _is_gathering() or matchmaking.is_searching or can_search
	set_process(_panel.visible)
	_title.text = title if not title.is_empty() else (client.level if _is_gathering() else level).capitalize()
	_title.text = "Match" if _title.text.is_empty() else _title.text
	_scroll.visible = _is_gathering()
	_action.visible = not _is_gathering() or matchmaking.needs_ready
	_action.text = "Ready" if _is_gathering() else "Cancel" if matchmaking.is_searching else "Find a match"
	_show_status()
	_list_teams()
	if not was_shown or get_viewport().gui_get_focus_owner() == null:
		_focus()


func _focus() -> void:
	if _action.is_visible_in_tree():
		_action.grab_focus()


func _go_back() -> bool:
	var can_cancel := client.matchmaking.is_searching and not _is_gathering()
	if can_cancel:
		_action.pressed.emit()
	return can_cancel


func _show_status() -> void:
	var text := _status_text()
	if text.is_empty():
		_Form.show_error(_status, _problem)
	else:
		_Form.show_message(_status, text)


func _status_text() -> String:
	var matchmaking := client.matchmaking
	if _is_gathering():
		var everyone_is_here := matchmaking.teams.all(func(members: Array) -> bool:
			return members.all(func(member: Dictionary) -> bool: return member.present))
		var text := tr("Waiting for everyone to be ready") if everyone_is_here else tr("Waiting for players to arrive")
		return text if matchmaking.seconds_left == 0.0 else "%s (%d)" % [text, ceili(matchmaking.seconds_left)]
	if matchmaking.is_searching:
		return "%s %d:%02d" % [tr("Searching..."), floori(matchmaking.seconds_waited / 60.0), int(matchmaking.seconds_waited) % 60]
	return ""


func _list_teams() -> void:
	for column in _teams.get_children():
		column.free()
	var teams := client.matchmaking.teams
	var has_pairs := teams.any(func(members: Array) -> bool: return members.size() > 1)
	_teams.columns = clampi(teams.size(), 1, _MOST_COLUMNS if has_pairs else 2)
	for index in teams.size():
		if teams[index].is_empty():
			continue
		var column := VBoxContainer.new()
		column.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		_teams.add_child(column)
		if has_pairs and teams.size() > 1:
			_add_label(column, (tr("Team %d (yours)") if index + 1 == client.matchmaking.team else tr("Team %d")) % (index + 1))
			column.add_child(HSeparator.new())
		for member: Dictionary in teams[index]:
			_add_member(column, member)


func _add_member(column: Control, member: Dictionary) -> void:
	var row := HBoxContainer.new()
	column.add_child(row)
	var player := _add_label(row, str(member.name))
	player.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	player.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	player.custom_minimum_size.x = get_theme_default_font_size() * (9 if _teams.columns <= 2 else 6)
	_add_label(row, tr("Ready") if member.ready else "" if member.present else tr("On the way"))
	row.modulate = Color.WHITE if member.present else _DIM


# A player's name must not be translated.
func _add_label(parent: Control, text: String) -> Label:
	var label := Label.new()
	label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	label.text = text
	parent.add_child(label)
	return label


func _on_action() -> void:
	_problem = ""
	var result: TickhallResult
	if _is_gathering():
		result = await client.matchmaking.ready_up()
	elif client.matchmaking.is_searching:
		result = await client.matchmaking.cancel()
	else:
		result = await client.find_match(level, properties)
	_on_search_ended(result)


func _on_search_ended(result: TickhallResult) -> void:
	var is_news := not result.ok and result.code not in ["cancelled", "match_found"]
	_problem = result.message if is_news else ""
