extends "res://tests/harness/test_case.gd"
## Keys go in as the window sends them, and the test is a game that reads them in every way.

const Stage := preload("stage.gd")
const CHAT := preload("res://addons/tickhall/ui/chat.tscn")
const LOGIN := preload("res://addons/tickhall/ui/login.tscn")

var _stage := Stage.new()
var _chat: TickhallChat = CHAT.instantiate()
var _entry: LineEdit = _chat.get_node("%Entry")
var _noticed: Dictionary[String, bool] = {}


func before_each() -> void:
	InputMap.add_action(&"ui_walk")
	InputMap.action_add_event(&"ui_walk", _key(KEY_D, true))
	InputMap.action_add_event(&"ui_walk", InputEventJoypadButton.new())
	add_child(_stage)
	_chat.client = _stage
	add_child(_chat)
	await frames(2)


func after_each() -> void:
	InputMap.erase_action(&"ui_walk")


func _process(_delta: float) -> void:
	_notice("an action", InputMap.has_action(&"ui_walk") and Input.is_action_pressed(&"ui_walk"))
	_notice("a key", Input.is_physical_key_pressed(KEY_D) or Input.is_key_pressed(KEY_D))
	for action: StringName in [&"ui_accept", &"ui_left", &"ui_cancel"]:
		_notice(action, Input.is_action_just_pressed(action))


func _input(event: InputEvent) -> void:
	_notice("an event", event is InputEventKey and event.is_pressed() and (event as InputEventKey).keycode == KEY_D)


func test_the_game_notices_no_typed_key() -> void:
	for code: Key in [KEY_ENTER, KEY_D, KEY_SPACE, KEY_D, KEY_LEFT, KEY_A, KEY_A, KEY_BACKSPACE, KEY_ESCAPE]:
		await _tap(code)
	check_eq([_entry.text, _entry.has_focus(), _noticed.keys()], ["d ad", false, []])
	await _tap(KEY_D)
	await _tap(KEY_SPACE)
	check_eq(_noticed.size(), 4, "ways of noticing keys after the chat, of %s" % [_noticed])


func test_a_key_that_is_held_as_the_chat_opens_lets_go() -> void:
	Input.parse_input_event(_key(KEY_D, true))
	await frames(2)
	check(Input.is_action_pressed(&"ui_walk"))
	await _tap(KEY_ENTER)
	_noticed.clear()
	await frames(2)
	check_eq(_noticed.keys(), [])


func test_the_keys_work_again_after_a_chat_that_is_freed_in_mid_sentence() -> void:
	var second: TickhallChat = CHAT.instantiate()
	second.client = _stage
	add_child(second)
	_entry.grab_focus()
	await frames(2)
	_chat.free()
	second.free()
	check_eq([_key(KEY_D, true).is_action(&"ui_walk"), _key(KEY_ENTER, true).is_action(&"ui_accept")], [true, true])


func test_the_game_may_show_and_rebind_its_keys_while_the_player_types() -> void:
	var walk_keys := InputMap.action_get_events(&"ui_walk")
	await _tap(KEY_ENTER)
	check_eq(InputMap.action_get_events(&"ui_walk"), walk_keys, "what a hint on the screen reads")
	InputMap.action_erase_events(&"ui_walk")
	InputMap.action_add_event(&"ui_walk", _key(KEY_A, true))
	await frames(2)
	await _tap(KEY_A)
	check_eq([_entry.text, _noticed.keys()], ["a", []])
	await _tap(KEY_ESCAPE)
	check_eq([_key(KEY_A, true).is_action(&"ui_walk"), _key(KEY_D, true).is_action(&"ui_walk")], [true, false])
	InputMap.action_add_event(&"ui_walk", walk_keys[0])
	check(_key(KEY_D, true).is_action(&"ui_walk"), "the old key works when the game puts it back")


func test_enter_still_confirms_a_dialog() -> void:
	var dialog := AcceptDialog.new()
	add_child(dialog)
	dialog.popup(Rect2i(0, 0, 50, 50))
	await frames(2)
	await _tap(KEY_ENTER)
	check_eq([dialog.visible, _entry.has_focus()], [false, false])


func test_the_game_notices_no_key_typed_into_the_login_form_and_tab_still_works() -> void:
	var login: TickhallLogin = LOGIN.instantiate()
	login.client = _stage
	login.resume_on_start = false
	login.allow_reset = false
	add_child(login)
	await frames(2)
	for code: Key in [KEY_D, KEY_SPACE, KEY_A, KEY_TAB, KEY_D]:
		await _tap(code)
	check_eq([login.get_node("%Username").get(&"text"), login.get_node("%Password").get(&"text"), _noticed.keys()], ["d a", "d", []])
	login.hide()
	await frames(2)
	await _tap(KEY_D)
	check(_noticed.has("an action"), "the keys work after the login")


func _notice(what: String, happened: bool) -> void:
	if happened:
		_noticed[what] = true


func _tap(code: Key) -> void:
	for pressed: bool in [true, false]:
		Input.parse_input_event(_key(code, pressed))
		await frames(2)


func _key(code: Key, pressed: bool) -> InputEventKey:
	var key := InputEventKey.new()
	key.keycode = code
	key.physical_keycode = code
	key.unicode = char(code).to_lower().unicode_at(0) if code < KEY_SPECIAL else 0
	key.pressed = pressed
	return key
