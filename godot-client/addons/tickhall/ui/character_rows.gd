extends "scroll_list.gd"
## The list in a [TickhallCharacterSelect]: a button for each character, and one beside it to delete it.

signal picked(character: Dictionary)
signal doomed(character: Dictionary)

## The share of the window's height that the list may take before it scrolls.
const _MOST_HEIGHT: float = 0.5

var count: int = 0
## The button that should have the focus when the list appears, or null.
var first_focus: Control


func _init() -> void:
	super()
	_margin.minimum_size_changed.connect(_fit_height)
	_column.sort_children.connect(_reveal_focus)


func _ready() -> void:
	get_viewport().size_changed.connect(_fit_height)


## [param focused] is a character's id, or 0 for the chosen one.
func fill(all: Array[Dictionary], focused: int, may_delete: bool, describe: Callable) -> void:
	for old: Node in _column.get_children():
		_column.remove_child(old)
		old.queue_free()
	count = all.size()
	first_focus = null
	_column.add_theme_constant_override(&"separation", int(get_theme_default_font_size() * 0.4))
	for character in all:
		var button := _add_row(character, may_delete and count > 1)
		if character["id"] == focused or (focused == 0 and character["chosen"]):
			first_focus = button
		_describe.call(button, character, describe)


func _add_row(character: Dictionary, may_delete: bool) -> Button:
	var row := HBoxContainer.new()
	_column.add_child(row)
	var button := Button.new()
	button.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.pressed.connect(picked.emit.bind(character))
	row.add_child(button)
	if may_delete:
		var delete := Button.new()
		delete.text = "Delete"
		delete.flat = true
		delete.pressed.connect(doomed.emit.bind(character))
		row.add_child(delete)
	return button


func _describe(button: Button, character: Dictionary, describe: Callable) -> void:
	var level: String = character["level"]
	var usual: String = tr("New") if character["saved_at"] == 0 else tr(level.capitalize())
	button.text = "%s\n%s" % [character["name"], "" if describe.is_valid() else usual]
	if describe.is_valid():
		var line: Variant = await describe.call(character.duplicate())
		if is_instance_valid(button):
			button.text += str(line)


# A new row gets the focus before it has a place, so follow_focus cannot scroll to it.
func _reveal_focus() -> void:
	if is_inside_tree() and not get_tree().process_frame.is_connected(_scroll_to_focus):
		get_tree().process_frame.connect(_scroll_to_focus, CONNECT_ONE_SHOT)


func _scroll_to_focus() -> void:
	var focused: Control = get_viewport().gui_get_focus_owner() if is_inside_tree() else null
	if focused != null and is_ancestor_of(focused):
		ensure_control_visible(focused)


func _fit_height() -> void:
	if is_inside_tree():
		custom_minimum_size.y = minf(_margin.get_combined_minimum_size().y, get_viewport_rect().size.y * _MOST_HEIGHT)
