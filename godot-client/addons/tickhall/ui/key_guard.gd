extends Node
## Keeps the keys that are typed into a chat box or a form from the game.
##
## Godot updates [Input] before any control sees a key, so a script that polls would walk as
## its player types. While they type, the keys of the [InputMap] are therefore bound to a device that
## does not exist. They stay in the map, where the game may be showing them or rebinding them.

## What the chat boxes need. OPENING is only the key that opens one, which would also be a jump.
## FILLING_IN is typing, except that Tab still goes to the next field.
enum _Claim { NOTHING, OPENING, FILLING_IN, TYPING }

const _GROUP := &"tickhall_key_guard"
## With the actions that begin with "ui_text_", these are what a LineEdit needs.
const _EDITING: Array[StringName] = [
	&"ui_copy", &"ui_cut", &"ui_paste", &"ui_undo", &"ui_redo", &"ui_menu", &"ui_swap_input_direction", &"ui_unicode_start",
]
const _MODIFIERS: Array[Key] = [KEY_SHIFT, KEY_CTRL, KEY_ALT, KEY_META]
## Added to a key's device. Godot's own devices are far below half of it.
const _MUTED: int = 1 << 20

# There is one InputMap, however many chat boxes there are.
static var _claim := _Claim.NOTHING
# The game may take one of these out of the map, and put it back later.
static var _muted: Array[InputEvent] = []

var _entry: LineEdit
var _opens_on_enter: Callable
var _with_focus: _Claim
var _held: Dictionary[Vector2i, InputEventKey] = {}


func _init(entry: LineEdit, opens_on_enter: Callable, with_focus := _Claim.TYPING) -> void:
	_with_focus = with_focus
	_entry = entry
	_opens_on_enter = opens_on_enter
	process_mode = Node.PROCESS_MODE_ALWAYS
	entry.focus_entered.connect(_on_focus_entered)
	entry.focus_exited.connect(_update, CONNECT_DEFERRED)


func _enter_tree() -> void:
	add_to_group(_GROUP)
	# It comes before every node's _input.
	get_tree().root.window_input.connect(_on_window_input)
	# A button that takes the focus needs its keys in the same frame.
	get_viewport().gui_focus_changed.connect(_on_focus_changed)


func _exit_tree() -> void:
	remove_from_group(_GROUP)
	get_tree().root.window_input.disconnect(_on_window_input)
	get_viewport().gui_focus_changed.disconnect(_on_focus_changed)
	_update()


func _process(_delta: float) -> void:
	_update()


func _wanted() -> _Claim:
	if not _entry.is_visible_in_tree() or not _entry.can_process():
		return _Claim.NOTHING
	if _entry.has_focus():
		return _with_focus
	return _Claim.OPENING if _opens_on_enter.call() and _gets_enter() else _Claim.NOTHING


# A dialog, a menu or a focused list needs Enter, and takes it before the chat can. A button does not take it.
func _gets_enter() -> bool:
	var focused := get_viewport().gui_get_focus_owner()
	var has_dialog := DisplayServer.get_window_list().size() > 1 or not get_tree().root.get_embedded_subwindows().is_empty()
	return not has_dialog and (focused == null or focused is BaseButton)


func _update() -> void:
	if not is_inside_tree():
		return
	var wanted := _Claim.NOTHING
	for guard: Node in get_tree().get_nodes_in_group(_GROUP):
		var own: _Claim = guard.call(&"_wanted")
		wanted = maxi(wanted, own) as _Claim
	if wanted != _claim:
		_claim = wanted
		_unmute_all()
	# In each frame, since the game may have bound a new key.
	if wanted == _Claim.OPENING:
		_mute(&"ui_accept", true)
	elif wanted != _Claim.NOTHING:
		for action in InputMap.get_actions():
			var is_tab := wanted == _Claim.FILLING_IN and action.begins_with("ui_focus_")
			if not is_tab and action not in _EDITING and not action.begins_with("ui_text_"):
				_mute(action, false)


static func _mute(action: StringName, only_enter: bool) -> void:
	for event in InputMap.action_get_events(action):
		if event is InputEventKey and not _is_muted(event) and (not only_enter or event.is_action(&"ui_text_submit")):
			event.device += _MUTED
			_muted.append(event)
			if Input.is_action_pressed(action):
				Input.action_release(action)


# The map may hold a key that the game copied, or saved in an earlier run, while it was muted.
static func _unmute_all() -> void:
	for action in InputMap.get_actions():
		_muted.append_array(InputMap.action_get_events(action))
	for event in _muted:
		if _is_muted(event):
			event.device -= _MUTED
	_muted.clear()


static func _is_muted(event: InputEvent) -> bool:
	return event.device > _MUTED >> 1


func _on_focus_changed(_focused: Control) -> void:
	_update()


func _on_focus_entered() -> void:
	_update()
	_release_held()


func _on_window_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or key.keycode in _MODIFIERS:
		return
	var id := Vector2i(key.keycode, key.physical_keycode)
	if not key.pressed:
		_held.erase(id)
		return
	_held[id] = key.duplicate()
	if _wanted() != _with_focus:
		return
	_release_held()
	if key.unicode >= KEY_SPACE and not (key.ctrl_pressed or key.meta_pressed or key.alt_pressed):
		# A LineEdit needs only the character, and a game's _input looks for the key.
		key.keycode = KEY_NONE
		key.physical_keycode = KEY_NONE
		key.key_label = KEY_NONE


# For scripts that ask Input.is_key_pressed().
func _release_held() -> void:
	var keys := _held.values()
	_held.clear()
	for key: InputEventKey in keys:
		key.pressed = false
		key.echo = false
		Input.parse_input_event(key)
