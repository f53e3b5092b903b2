@tool
@icon("chat.svg")
class_name TickhallChat
extends VBoxContainer
## A chat box. Instance [code]ui/chat.tscn[/code] under a [CanvasLayer].
##
## Enter opens the input and sends the message, and Escape cancels it. [code]/n text[/code] is for
## those nearby, and [code]/w name text[/code] for one player, whose name needs quotes if it has
## spaces. [code]/r text[/code] answers a whisper, and [code]/report name reason[/code] shows a player's last line to staff.
## See [member across_rooms] for more. BBCode is shown as plain text. While the player types, the game's actions get no keys.

const _Commands := preload("chat_commands.gd")
const _KeyGuard := preload("key_guard.gd")
const _Lookup := preload("../lookup.gd")
const _Setup := preload("setup.gd")

## More than a history holds, so that none of its lines is shown twice.
const _REMEMBERED := 200

## How many lines it keeps.
@export_range(1, 1000) var max_lines := 100
## Whether Enter starts a line.
@export var enter_to_chat := true
## The colour of the sender's name, for each channel.
@export var colors: Dictionary[String, Color] = {"room": Color("ffd98a"), "nearby": Color("9be3a8"), "whisper": Color("e3a6ff")}
## Whether the box listens beyond the room. It does anyway once the game uses friends, a party, a guild or a channel.
## Whispers then reach any room, [code]/p[/code] writes to the party, [code]/g[/code] to the guild,
## and [code]/c channel[/code] to a channel that was entered with [code]/join[/code].
@export var across_rooms := false
## The colour of the sender's name in the party's chat.
@export var party_color := Color("8fd0ff")
## The colour of the sender's name in the guild's chat.
@export var guild_color := Color("7de8d8")
## The colour of the sender's name in a named channel that [member colors] does not list.
@export var channel_color := Color("c9ccd6")
## The colour of notices and errors.
@export var notice_color := Color("ff9d8a")

## The client that chats. If it is unset when this node is ready, it is the autoload.
var client: TickhallClient

var _commands: _Commands
var _all_channels: TickhallChannel
var _shown_ids: Array[String] = []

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
	_commands = _Commands.new(client)
	_all_channels = TickhallChannel.new(client._pushes, "")
	_all_channels.received.connect(_on_channel_line)
	client._pushes.started.connect(_show_history)
	client._pushes.stopped.connect(_forget_private_lines)
	# Each character has channels and whispers of their own.
	client.characters.changed.connect(_show_history)
	if across_rooms:
		client._pushes.want()
	_show_history.call()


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
	var result := await _commands.run(typed, across_rooms or client._pushes.is_wanted)
	if not result.ok:
		show_notice(result.message)
	elif result.value is String:
		show_notice(str(result.value))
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
	if message_name == "chat" and value is Dictionary:
		var line: Dictionary = value
		var is_own: bool = client.me != null and line.get("entity") == client.me.id
		_show_line(line, is_own)


func _on_channel_line(line: Dictionary) -> void:
	if line["id"] in _shown_ids:
		return
	_shown_ids.append(line["id"])
	_shown_ids = _shown_ids.slice(-_REMEMBERED)
	var is_own: bool = line["character"] == client.characters.current.get("id")
	_show_line(line, is_own)


func _show_history() -> void:
	if not client._pushes.is_listening:
		return
	var result := await _all_channels.history()
	if result.ok:
		for line: Dictionary in result.value:
			_on_channel_line(line)


# Whoever logs in next must not read them.
func _forget_private_lines() -> void:
	if client._pushes.is_wanted:
		_lines.clear()
	_shown_ids.clear()
	_commands = _Commands.new(client)


func _show_line(line: Dictionary, is_own: bool) -> void:
	var channel := str(line.get("channel", "room"))
	var sender := str(line.get("from", ""))
	if not is_own:
		_commands.note(line)
	if channel == "whisper":
		sender += " to %s" % line.get("to", "")
	elif channel != "room":
		sender += " (%s)" % channel
	var unlisted: Color = {"party": party_color, "guild": guild_color}.get(channel, channel_color if line.has("id") else notice_color)
	var color: Color = colors.get(channel, unlisted)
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
