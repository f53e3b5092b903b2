extends "scroll_list.gd"
## A list of headings and buttons that keeps its focus and its place while what it shows changes.

## The share of the window's height that the list takes.
const _HEIGHT: float = 0.55

var _shown: Dictionary[String, Control] = {}
var _presses: Dictionary[String, Callable] = {}


func _ready() -> void:
	get_viewport().size_changed.connect(_fit_height)
	_fit_height()


## Each row has a unique "key" and a "text". One with a Callable as "press" is a button,
## and may have a "detail" and be "dim". No text is translated here, since it may be a player's.
func fill(rows: Array[Dictionary]) -> void:
	var focused: Control = get_viewport().gui_get_focus_owner()
	var focused_at: int = focused.get_index() if focused != null and focused.get_parent() == _column else -1
	var old: Dictionary[String, Control] = _shown
	_shown = {}
	_presses = {}
	for row: Dictionary in rows:
		var key: String = row["key"]
		var control: Control = old[key] if key in old else _add(key, "press" in row)
		_column.move_child(control, _shown.size())
		_shown[key] = control
		_show(control, row)
	for key: String in old:
		if key not in _shown:
			_column.remove_child(old[key])
			old[key].queue_free()
	if focused_at >= 0 and not focused.is_inside_tree():
		focus("", focused_at)


## Gives the focus to the button of a key, or else to the one nearest to an index. It returns false if there is none.
func focus(key: String, index: int = 0) -> bool:
	var best: Control = _shown.get(key)
	if best == null:
		for other: String in _presses:
			if best == null or absi(_shown[other].get_index() - index) < absi(best.get_index() - index):
				best = _shown[other]
	if best != null and best.is_visible_in_tree():
		best.grab_focus()
	return best != null


func _add(key: String, is_button: bool) -> Control:
	var control: Control = _make_button(key) if is_button else _make_heading()
	control.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_column.add_child(control)
	return control


func _make_heading() -> Control:
	var heading := Label.new()
	heading.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	heading.modulate.a = 0.7
	return heading


func _make_button(key: String) -> Control:
	var button := Button.new()
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	button.pressed.connect(func() -> void:
		if key in _presses:
			_presses[key].call())
	return button


func _show(control: Control, row: Dictionary) -> void:
	var detail: String = row.get("detail", "")
	control.set(&"text", row["text"] if detail.is_empty() else "%s\n%s" % [row["text"], detail])
	if "press" in row:
		_presses[row["key"]] = row["press"]
		control.modulate.a = 0.6 if row.get("dim", false) else 1.0
		control.custom_minimum_size.y = get_theme_default_font_size() * 2.2


func _fit_height() -> void:
	if is_inside_tree():
		custom_minimum_size.y = get_viewport_rect().size.y * _HEIGHT
