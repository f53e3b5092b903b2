@tool
@icon("chat.svg")
class_name TickhallChat
extends VBoxContainer
## A chat box. Instance [code]ui/chat.tscn[/code] under a [CanvasLayer].
##
## Enter opens the input and sends the message, and Escape cancels it. [code]/n text[/code] is for
## those nearby, and [code]/w name text[/code] for one player, whose name needs quotes if it has
## spaces. BBCode is shown as plain text. While the player types, the game's actions get no keys.

const _KeyGuard := preload("key_guard.gd")
const _Lookup := preload("../lookup.gd")
const _Setup := preload("setup.gd")

## How many lines it keeps.
@export_range(1, 1000) var max_lines := 100
## Whether Enter starts a line.
@export var enter_to_chat := true
## The colour of the sender's name, for each channel.
@export var colors: Dictionary[String, Color] = {"room": Color("ffd98a"), "nearby": Color("9be3a8"), "whisper": Color("e3a6ff")}
## The colour of notices and errors.
@export var notice_color := Color("ff9d8a")

## The client that chats. If it is unset when this node is ready, it is the autoload.
var client: TickhallClient

@onready var _lines: RichTextLabel = get_node_or_null(^"%Lines")
@onready var _entry: LineEdit = get_node_or_null(^"%Entry")


func _ready() -> void:
	var can_run := _Setup.can_run(self, _get_configuration_warnings())
	if can_run and client == null:
		client = _Lookup.needed_client(self)
	if not can_run or client == null:
		set_process_input(false)
		set_process_unhandled_key_input(false)
		return
	client.message.connect(_on_message)
	client.notice.connect(func(_code: String, text: String, _seconds: float) -> void: show_notice(text))
	_entry.text_submitted.connect(_on_submitted)
	add_child(_KeyGuard.new(_entry, func() -> bool: return enter_to_chat), false, INTERNAL_MODE_BACK)


func _input(event: InputEvent) -> void:
	var clicks_away := event is InputEventMouseButton and not _entry.get_global_rect().has_point(get_global_mouse_position())
	# While the player types, no key is bound to ui_cancel.
	var is_escape := event is InputEventKey and event.is_pressed() and (event as InputEventKey).keycode == KEY_ESCAPE
	var cancels := is_escape or event.is_action_pressed(&"ui_cancel")
	if _entry.has_focus() and (clicks_away or cancels):
		_entry.release_focus()
		if cancels:
			accept_event()


func _unhandled_key_input(event: InputEvent) -> void:
	if enter_to_chat and is_visible_in_tree() and event.is_action_pressed(&"ui_text_submit"):
		_entry.grab_focus()
		accept_event()


func _get_configuration_warnings() -> PackedStringArray:
	return _Setup.warnings(self, ^"%Lines", "chat.tscn")


## Sends a line as if it were typed, and shows any refusal.
func say(typed: String) -> TickhallResult:
	var line := {"channel": "room", "text": typed}
	var whisper := RegEx.create_from_string('^/w +(?|"([^"]+)"|(\\S+)) +(.*)').search(typed)
	var result: TickhallResult = null
	if whisper != null:
		line = {"channel": "whisper", "to": whisper.get_string(1), "text": whisper.get_string(2)}
	elif typed.begins_with("/n "):
		line = {"channel": "nearby", "text": typed.substr(3)}
	elif typed.begins_with("/"):
		# A mistyped whisper must not reach the whole room.
		result = TickhallResult.failure("bad_request", "Type /n text for those nearby, or /w name text to whisper.")
	if result == null:
		result = await client.request("chat", line)
	if not result.ok:
		show_notice(result.message)
	return result


## Shows a line to this player alone.
func show_notice(text: String) -> void:
	_add(notice_color, text, "")


func _on_submitted(typed: String) -> void:
	_entry.clear()
	_entry.release_focus()
	if typed.strip_edges().is_empty():
		return
	var result := await say(typed)
	if not result.ok and _entry.text.is_empty():
		_entry.text = typed
		_entry.caret_column = typed.length()


func _on_message(message_name: String, value: Variant) -> void:
	if message_name != "chat" or value is not Dictionary:
		return
	var line: Dictionary = value
	var channel := str(line.get("channel", "room"))
	var sender := str(line.get("from", ""))
	if channel == "whisper":
		sender += " to %s" % line.get("to", "")
	elif channel == "nearby":
		sender += " (nearby)"
	var color: Color = colors.get(channel, notice_color)
	_add(color, sender + ": ", str(line.get("text", "")))


# add_text never reads BBCode.
func _add(color: Color, coloured: String, plain: String) -> void:
	if _lines.get_total_character_count() > 0:
		_lines.newline()
	_lines.push_color(color)
	_lines.add_text(coloured)
	_lines.pop()
	_lines.add_text(plain)
	for _extra in _lines.get_paragraph_count() - max_lines:
		_lines.remove_paragraph(0)
