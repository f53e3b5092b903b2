@tool
@icon("login.svg")
class_name TickhallFriendsPanel
extends CenterContainer
## A ready-made panel for friends, requests, blocks and the party.
##
## Instantiate [code]res://addons/tickhall/ui/friends.tscn[/code] under a [CanvasLayer], and show it with
## [member toggle_action] or [method CanvasItem.show]. Even while it is hidden, the player is online to friends
## and follows their party. It works with a mouse, keys or a gamepad. It is made of plain controls, so it takes the
## game's theme and translations. Errors look as in [TickhallLogin].

const _Form := preload("form.gd")
const _Gamepad := preload("gamepad.gd")
const _KeyGuard := preload("key_guard.gd")
const _Letters := preload("letters.gd")
const _Lookup := preload("../lookup.gd")
const _MouseGuard := preload("mouse_guard.gd")
const _Pages := preload("friends_pages.gd")
const _Rows := preload("menu_rows.gd")
const _Setup := preload("setup.gd")
const _Typing := preload("../world/typing.gd")

## The heading.
@export var title: String = "Friends"
## An action of the Input Map that shows and hides the panel. With one, the panel starts hidden.
@export var toggle_action: StringName = &""
## Whether the player can hide the panel, with "Close", Escape or the gamepad's B.
@export var can_close: bool = true

## The client whose friends are shown. If it is unset when this node is ready, it is the autoload.
var client: TickhallClient

var _pages: _Pages
## Invalid on the overview, and while the player enters text.
var _page: Callable
var _takes_text: Callable
var _text_taken: String
## The row of the overview that gets the focus back.
var _from_key: String
var _is_busy: bool = false
var _is_stale: bool = false

@onready var _title: Label = get_node_or_null(^"%Title")
@onready var _tools: Control = get_node_or_null(^"%Tools")
@onready var _add: Button = get_node_or_null(^"%Add")
@onready var _party: Button = get_node_or_null(^"%Party")
@onready var _more: Button = get_node_or_null(^"%More")
@onready var _close: Button = get_node_or_null(^"%Close")
@onready var _rows: _Rows = get_node_or_null(^"%Rows")
@onready var _entry: LineEdit = get_node_or_null(^"%Entry")
@onready var _letters: _Letters = get_node_or_null(^"%Letters")
@onready var _submit: Button = get_node_or_null(^"%Submit")
@onready var _back: Button = get_node_or_null(^"%Back")
@onready var _status: Label = get_node_or_null(^"%Status")


func _ready() -> void:
	var can_run := _Setup.can_run(self, _get_configuration_warnings())
	if can_run and client == null:
		client = _Lookup.needed_client(self)
	if not can_run or client == null:
		set_process(false)
		set_process_unhandled_input(false)
		return
	_fit_font()
	theme_changed.connect(_fit_font)
	add_to_group(_Typing.MENUS)
	add_child(_MouseGuard.new(self), false, INTERNAL_MODE_BACK)
	add_child(_KeyGuard.new(_entry, func() -> bool: return false, _KeyGuard._Claim.FILLING_IN), false, INTERNAL_MODE_BACK)
	add_child(_Gamepad.new(self, _go_back), false, INTERNAL_MODE_BACK)
	_letters.field = _entry
	_pages = _Pages.new(client)
	_pages.opened.connect(_open)
	_pages.asked.connect(_ask)
	_pages.acted.connect(_act)
	_add.pressed.connect(_ask.bind(tr("Add a friend"), "", 32, client.friends.add, ""))
	_party.pressed.connect(_open.bind(tr("Party"), _pages.party, ""))
	_more.pressed.connect(_open.bind(tr("Status and blocks"), _pages.settings, ""))
	for changed: Signal in [client.friends.changed, client.party.changed]:
		changed.connect(func() -> void: _is_stale = true)
	visible = visible and toggle_action.is_empty()
	for cause: Signal in [visibility_changed, client.account.logged_in]:
		cause.connect(_start_over)
	client.account.logged_out.connect(_start_over.unbind(2))
	await _start_over()


func _process(_delta: float) -> void:
	if _is_stale and _rows.is_visible_in_tree():
		_fill()


func _unhandled_input(event: InputEvent) -> void:
	if InputMap.has_action(toggle_action) and event.is_action_pressed(toggle_action):
		visible = not visible
		accept_event()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _Setup.warnings(self, ^"%Title", "friends.tscn")
	if not toggle_action.is_empty() and not InputMap.has_action(toggle_action) and not ProjectSettings.has_setting("input/" + toggle_action):
		warnings.append('There is no action "%s". Add it to the Input Map, or clear Toggle Action.' % toggle_action)
	return warnings


func _fit_font() -> void:
	_Form.fit_font(self, _title, [_add, _submit, _back])


func _start_over() -> void:
	if not is_visible_in_tree():
		return
	_from_key = ""
	_open(tr(title), Callable(), "")
	if not client.account.is_logged_in:
		_Form.show_message(_status, "Log in to see your friends.")
		return
	var friends: TickhallResult = await client.friends._mirror.reload()
	var party: TickhallResult = await client.party._mirror.reload()
	_pages.has_friends = friends.code != "turned_off"
	_pages.has_parties = party.code != "turned_off"
	_add.visible = _pages.has_friends
	_party.visible = _pages.has_parties
	_is_stale = true
	if not friends.ok and _pages.has_friends:
		_Form.show_error(_status, friends.message)
	if is_inside_tree() and get_viewport().gui_get_focus_owner() == null:
		_focus(_more)


func _fill() -> void:
	_is_stale = false
	var had_focus: bool = _has_focus()
	var rows: Array[Dictionary] = _page.call() if _page.is_valid() else _pages.overview()
	_rows.fill(rows)
	if had_focus and not _has_focus():
		_focus(_back if _page.is_valid() else _more)


func _has_focus() -> bool:
	var focused: Control = get_viewport().gui_get_focus_owner()
	return focused != null and is_ancestor_of(focused)


func _open(heading: String, page: Callable, from_key: String) -> void:
	_page = page
	_takes_text = Callable()
	_from_key = _from_key if from_key.is_empty() else from_key
	_lay_out(heading)
	_rows.fill([])
	_fill()
	if not _rows.focus("" if page.is_valid() else _from_key):
		_focus(_back if page.is_valid() else _add if _add.visible else _more)


func _ask(heading: String, text: String, max_length: int, work: Callable, done: String) -> void:
	_page = Callable()
	_takes_text = work
	_text_taken = done
	_entry.max_length = max_length
	_entry.text = text
	_letters.has_punctuation = max_length == _Pages.STATUS_LENGTH
	_entry.caret_column = text.length()
	_lay_out(heading)
	_focus(_letters.first_focus if _letters.visible else _entry)


func _lay_out(heading: String) -> void:
	var asks: bool = _takes_text.is_valid()
	_title.text = heading
	_back.visible = asks or _page.is_valid()
	_tools.visible = not _back.visible
	_close.visible = can_close
	_rows.visible = not asks
	_entry.visible = asks
	_submit.visible = asks
	_letters.visible = asks and _Gamepad.is_in_use
	_Form.show_message(_status, "")


func _focus(target: Control) -> void:
	if target.is_visible_in_tree():
		target.grab_focus()


func _act(work: Callable, done: String) -> void:
	if _is_busy:
		return
	var page: Callable = _page
	_is_busy = true
	var result: TickhallResult = await work.call()
	_is_busy = false
	if not result.ok:
		_Form.show_error(_status, result.message)
	elif result.value is TickhallEntity and can_close:
		hide()
	elif _page == page and is_inside_tree():
		_open(tr(title), Callable(), "")
		_Form.show_message(_status, tr(done))


func _on_submit() -> void:
	await _act(_takes_text.bind(_entry.text.strip_edges()), _text_taken)


func _go_back() -> bool:
	if _back.visible:
		_open(tr(title), Callable(), "")
	elif can_close:
		hide()
	else:
		return false
	return true
