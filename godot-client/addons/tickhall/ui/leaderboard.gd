@tool
@icon("leaderboard.svg")
class_name TickhallLeaderboardPanel
extends PanelContainer
## A ready-made leaderboard. Instance [code]ui/leaderboard.tscn[/code], and set [member board_name].
##
## It loads whenever it is shown, and works with a mouse, keys or a gamepad. It is made of plain controls, so it takes the game's
## theme and translations. The player's own row has the theme's colour [code]own_color[/code] of the type
## [code]TickhallLeaderboardPanel[/code], or else is gold.

## The player pressed Escape, or a gamepad's B button, while the panel was in view.
signal back_pressed

const _Form := preload("form.gd")
const _Gamepad := preload("gamepad.gd")
const _Lookup := preload("../lookup.gd")
const _Setup := preload("setup.gd")

const _GOLD := Color("ffd98a")
const _DARK_GOLD := Color("8a5a00")
const _COLUMNS := 3

## The leaderboard to show. Change it to show another.
@export var board_name := "":
	set(value):
		board_name = value
		update_configuration_warnings()
		_periods_ago = 0
		_show({})
## The heading. If it is empty, it is made from [member board_name].
@export var title := ""
## How many rows are shown at a time.
@export_range(1, 100) var page_size := 10
## Whether it takes the focus when it is shown, for a gamepad. Turn it off if it stays in view during play.
@export var takes_focus := true

## Turns a score into text, for example milliseconds into a lap time.
var format_score: Callable = func(score: int) -> String: return str(score)
## The client that reads the board. If it is unset when this node is ready, it is the autoload.
var client: TickhallClient

var _is_running := false
var _wanted := {}
var _periods_ago := 0
var _first_rank := 1
var _period := {}
var _resets_at_msec := 0
var _loads := 0

@onready var _rows: GridContainer = get_node_or_null(^"%Rows")


func _ready() -> void:
	set_process(false)
	if not _Setup.can_run(self, _Setup.warnings(self, ^"%Rows", "leaderboard.tscn")):
		return
	if client == null:
		client = _Lookup.needed_client(self)
	if client == null:
		return
	_is_running = true
	_button(^"%Top").pressed.connect(_show.bind({}))
	_button(^"%Me").pressed.connect(_show.bind({"around_me": true}))
	_button(^"%Higher").pressed.connect(_turn_page.bind(-1))
	_button(^"%Lower").pressed.connect(_turn_page.bind(1))
	_button(^"%Earlier").pressed.connect(_turn_period.bind(1))
	_button(^"%Later").pressed.connect(_turn_period.bind(-1))
	add_child(_Gamepad.new(self, _go_back), false, INTERNAL_MODE_BACK)
	client.account.logged_in.connect(refresh)
	visibility_changed.connect(_on_visibility_changed)
	_label(^"%Title").custom_minimum_size.x = get_theme_default_font_size() * 22
	_draw_standings({}, [], 0)
	_on_visibility_changed()


func _process(_delta: float) -> void:
	_label(^"%Period").text = _period_text()
	if Time.get_ticks_msec() > _resets_at_msec:
		set_process(false)
		refresh.call()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _Setup.warnings(self, ^"%Rows", "leaderboard.tscn")
	if board_name.is_empty() and is_inside_tree() and self != get_tree().edited_scene_root:
		warnings.append("Set Board Name to the leaderboard that it should show.")
	return warnings


## Loads the rows again, if the panel is in view.
func refresh() -> void:
	if not _is_running or not is_visible_in_tree():
		return
	_loads += 1
	var this_load := _loads
	var query := {"count": (page_size - 1) >> 1 if "around_me" in _wanted else page_size}.merged(_wanted)
	_label(^"%Title").text = board_name.capitalize() if title.is_empty() else title
	var result: TickhallResult = await client.leaderboard(board_name, _periods_ago)._read(query)
	if this_load != _loads:
		return
	if not result.ok:
		_draw_standings({}, [], 0)
		_Form.show_error(_label(^"%Status"), result.message)
		return
	var standings: Dictionary = result.value
	var period: Dictionary = standings.period
	var rows: Array[Dictionary] = standings.rows
	var me: int = standings.me
	_draw_standings(period, rows, me)
	var count: int = period.size
	if count == 0:
		_Form.show_message(_label(^"%Status"), "No scores yet.")
	elif rows.is_empty() and "around_me" in _wanted:
		_Form.show_message(_label(^"%Status"), "You have no score here.")
	else:
		_Form.show_message(_label(^"%Status"), tr_n("%d player", "%d players", count) % count)


func _on_visibility_changed() -> void:
	refresh.call()
	if takes_focus and is_visible_in_tree():
		_button(^"%Top").grab_focus()


func _go_back() -> bool:
	back_pressed.emit()
	return not back_pressed.get_connections().is_empty()


func _show(wanted: Dictionary) -> void:
	_wanted = wanted
	refresh.call()


func _turn_page(direction: int) -> void:
	_show({"skip": maxi(_first_rank - 1 + direction * page_size, 0)})


func _turn_period(back: int) -> void:
	_periods_ago = maxi(_periods_ago + back, 0)
	_show(_wanted if "around_me" in _wanted else {})


# Every page has all its cells, so that the buttons stay where they are.
func _draw_standings(period: Dictionary, rows: Array[Dictionary], me: int) -> void:
	for cell in _rows.get_children():
		cell.free()
	for index in page_size:
		var row: Dictionary = rows[index] if index < rows.size() else {}
		var texts: Array = ["", "", ""] if row.is_empty() else [row.rank, row.name, format_score.call(row.score)]
		for column in _COLUMNS:
			_add_cell(str(texts[column]), column == 1, is_same(row.get("character"), me))
	var ends_in: int = period.get("ends_in", 0)
	_period = period
	_first_rank = 1 if rows.is_empty() else rows[0].rank
	_resets_at_msec = Time.get_ticks_msec() + ends_in * 1000
	set_process(ends_in > 0)
	_button(^"%Higher").disabled = _first_rank == 1
	_button(^"%Lower").disabled = rows.is_empty() or rows[-1].rank >= period.size
	_button(^"%Earlier").disabled = period.get("number", 0) <= 1
	_button(^"%Later").disabled = _periods_ago == 0
	_label(^"%Period").text = _period_text()
	var periods: Control = get_node(^"%Periods")
	periods.visible = _periods_ago > 0 or period.get("resets", "never") != "never"


func _add_cell(text: String, is_name: bool, is_own: bool) -> void:
	var cell := Label.new()
	cell.text = text
	cell.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	if is_name:
		cell.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		cell.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	else:
		cell.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_rows.add_child(cell)
	if is_own:
		var own := _GOLD if cell.get_theme_color(&"font_color").get_luminance() > 0.5 else _DARK_GOLD
		if has_theme_color(&"own_color", &"TickhallLeaderboardPanel"):
			own = get_theme_color(&"own_color", &"TickhallLeaderboardPanel")
		cell.add_theme_color_override(&"font_color", own)


func _period_text() -> String:
	if _period.is_empty():
		return ""
	var season: String = tr("Season %d") % _period.number if _period.resets == "season" else ""
	if _periods_ago > 0:
		var starts_at: int = _period.starts_at
		var day := Time.get_date_string_from_unix_time(starts_at)
		return {"daily": day, "weekly": tr("Week of %s") % day}.get(_period.resets, season)
	var minutes := maxi(ceili((_resets_at_msec - Time.get_ticks_msec()) / 60000.0), 0)
	var hours := floori(minutes / 60.0)
	var left := tr("%d d %d h") % [floori(hours / 24.0), hours % 24] if hours >= 24 else tr("%d h %d min") % [hours, minutes % 60]
	return tr("Resets in %s") % left if season.is_empty() else tr("%s ends in %s") % [season, left]


func _button(path: NodePath) -> Button:
	return get_node(path)


func _label(path: NodePath) -> Label:
	return get_node(path)
