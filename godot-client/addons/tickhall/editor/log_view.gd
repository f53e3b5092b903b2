@tool
extends RichTextLabel
## The panel's log. All is added as plain text, since players' words get into it.

const _MOST_LINES: int = 2000
const _COLORS: Dictionary[String, StringName] = {"WARN": &"warning_color", "ERROR": &"error_color"}

var _record: RegEx = RegEx.create_from_string(r'^time=\S+T([\d:]{8})\S* level=(\w+) msg=(?:"((?:[^"\\]|\\.)*)"|(\S+))(.*)')


func _init() -> void:
	scroll_following = true
	selection_enabled = true
	context_menu_enabled = true
	focus_mode = Control.FOCUS_CLICK
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED


## Adds a line that a program printed.
func add_output(line: String) -> void:
	var record: RegExMatch = _record.search(line)
	if record != null:
		var color: StringName = _COLORS.get(record.get_string(2), &"font_color")
		_add_line(record.get_string(1), record.get_string(3).c_unescape() + record.get_string(4), color, record.get_string(5))
	elif line.begins_with("tickhall: "):
		add_fault(line.trim_prefix("tickhall: "))
	else:
		add_note(line)


func add_note(line: String) -> void:
	_add_line(Time.get_time_string_from_system(), line, &"font_color")


func add_fault(line: String) -> void:
	_add_line(Time.get_time_string_from_system(), line, &"error_color")


func _add_line(time: String, line: String, color: StringName, details: String = "") -> void:
	_add_colored(time + "  ", &"font_disabled_color")
	_add_colored(line, color)
	_add_colored(" " + details, &"font_readonly_color")
	newline()
	while get_paragraph_count() > _MOST_LINES:
		remove_paragraph(0)


func _add_colored(part: String, color: StringName) -> void:
	push_color(EditorInterface.get_editor_theme().get_color(color, &"Editor"))
	add_text(part)
	pop()
