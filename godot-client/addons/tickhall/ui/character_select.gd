@tool
@icon("login.svg")
class_name TickhallCharacterSelect
extends CenterContainer
## A ready-made screen on which a player chooses, creates and deletes characters.
##
## Instantiate [code]res://addons/tickhall/ui/character_select.tscn[/code], show it after the login, and
## set [member next_scene] or connect [signal chosen]. It works with a mouse, keys or a gamepad. It is made
## of plain controls, so it takes the game's theme and translations. Errors look as in [TickhallLogin].

## The player chose a [param character], which is a dictionary as in [method TickhallCharacters.list].
signal chosen(character: Dictionary)

enum _Page { LIST, CREATE, DELETE }

const _Form := preload("form.gd")
const _Gamepad := preload("gamepad.gd")
const _KeyGuard := preload("key_guard.gd")
const _Letters := preload("letters.gd")
const _Lookup := preload("../lookup.gd")
const _MouseGuard := preload("mouse_guard.gd")
const _Rows := preload("character_rows.gd")
const _Setup := preload("setup.gd")

## The heading.
@export var title: String = "Choose a character"
## The scene to change to after the choice. With none, this node hides until you show it again.
@export_file("*.tscn", "*.scn") var next_scene: String = ""
## The scene to go back to when the login ends. With one, the screen offers "Log out".
@export_file("*.tscn", "*.scn") var login_scene: String = ""
## Whether to offer "Delete".
@export var allow_deletion: bool = true

## The client whose characters are shown. If it is unset when this node is ready, it is the autoload.
var client: TickhallClient
## Takes a character and returns the line under its name, such as "Level 12 mage". It may await.
## If it is unset, the line is the level that the character was last in.
var describe: Callable

var _page: _Page = _Page.LIST
var _busy: bool = false
## Whether the screen comes up after each login. It does unless the game starts with it hidden.
var _follows_logins: bool = false
var _is_loaded: bool = false
var _doomed: Dictionary
## Counts logins and logouts, so that a late reply shows nobody another's characters.
var _login: int = 0

@onready var _title: Label = get_node_or_null(^"%Title")
@onready var _rows: _Rows = get_node_or_null(^"%Rows")
@onready var _warning: Label = get_node_or_null(^"%Warning")
@onready var _name: LineEdit = get_node_or_null(^"%Name")
@onready var _letters: _Letters = get_node_or_null(^"%Letters")
@onready var _submit: Button = get_node_or_null(^"%Submit")
@onready var _back: Button = get_node_or_null(^"%Back")
@onready var _log_out: LinkButton = get_node_or_null(^"%LogOut")
@onready var _status: Label = get_node_or_null(^"%Status")


func _ready() -> void:
	if not _Setup.can_run(self, _get_configuration_warnings()):
		return
	_fit_font()
	theme_changed.connect(_fit_font)
	add_child(_MouseGuard.new(self), false, INTERNAL_MODE_BACK)
	add_child(_KeyGuard.new(_name, func() -> bool: return false, _KeyGuard._Claim.FILLING_IN), false, INTERNAL_MODE_BACK)
	add_child(_Gamepad.new(self, _go_back), false, INTERNAL_MODE_BACK)
	_letters.field = _name
	_rows.picked.connect(_choose)
	_rows.doomed.connect(_confirm_deletion)
	_show_page(_Page.LIST)
	# A world beside this node must wait from the start.
	_follows_logins = visible
	_hold_worlds(visible)
	# Deferred, so that a parent's _ready can set the client and connect chosen first.
	_start.call_deferred()


func _get_configuration_warnings() -> PackedStringArray:
	return _Setup.warnings(self, ^"%Title", "character_select.tscn")


## Shows a line under the buttons, such as why the player is back at this screen.
func show_message(text: String) -> void:
	_Form.show_message(_status, text)


func _fit_font() -> void:
	_Form.fit_font(self, _title, [_submit, _back])


func _start() -> void:
	if client == null and is_inside_tree():
		client = _Lookup.client(self)
	if client == null:
		_busy = true
		_Form.show_error(_status, _Lookup.NO_CLIENT)
		return
	client.account.logged_in.connect(_on_logged_in)
	client.account.logged_out.connect(_on_logged_out)
	visibility_changed.connect(_on_visibility_changed)
	if not visible:
		return
	if client.account.is_logged_in or not _has_login_form():
		await _reload()
	else:
		hide()


func _has_login_form() -> bool:
	return is_inside_tree() and not get_tree().root.find_children("*", "TickhallLogin", true, false).is_empty()


func _hold_worlds(holds: bool) -> void:
	if holds:
		add_to_group(_Lookup.SELECTING_GROUP)
	elif is_in_group(_Lookup.SELECTING_GROUP):
		remove_from_group(_Lookup.SELECTING_GROUP)


func _on_visibility_changed() -> void:
	if is_visible_in_tree():
		_hold_worlds(true)
		await _reload()
	elif client.account.is_logged_in:
		_hold_worlds(false)


func _on_logged_in() -> void:
	_forget()
	show_message("")
	if visible:
		await _reload()
	elif _follows_logins:
		show()


func _on_logged_out(_code: String, message: String) -> void:
	_forget()
	_Form.show_error(_status, message)
	if _has_login_form():
		hide()
	_hold_worlds(_follows_logins)
	_change_scene(login_scene)


func _forget() -> void:
	_login += 1
	_busy = false
	_is_loaded = false
	_rows.fill([], 0, false, describe)
	_show_page(_Page.LIST)


# Returns null if the screen was busy or the call failed, which it then says.
func _attempt(work: Callable) -> TickhallResult:
	if _busy:
		return null
	var login: int = _login
	_busy = true
	var result: TickhallResult = await work.call()
	var is_ok: bool = result.ok
	if login != _login:
		return null
	_busy = false
	if not is_ok:
		_Form.show_error(_status, result.message)
	return result if is_ok else null


func _reload(focused: int = 0) -> void:
	var result: TickhallResult = await _attempt(client.characters.list)
	if result != null:
		var all: Array[Dictionary] = result.value
		_is_loaded = true
		_rows.fill(all, focused, allow_deletion, describe)
	_show_page(_Page.LIST)
	if result == null and not _is_loaded and not _busy:
		_submit.show()
		_focus(_submit)


func _show_page(page: _Page) -> void:
	_page = page
	_title.text = [title, "New character", "Delete this character?"][page]
	_rows.visible = page == _Page.LIST and _is_loaded
	_warning.visible = page == _Page.DELETE
	_name.visible = page == _Page.CREATE
	_letters.visible = page == _Page.CREATE and _Gamepad.is_in_use
	_submit.text = ["New character" if _is_loaded else "Try again", "Create", "Delete"][page]
	_submit.visible = page != _Page.LIST or (_is_loaded and _rows.count < client.characters.limit)
	_back.visible = page != _Page.LIST
	_log_out.visible = page == _Page.LIST and not login_scene.is_empty()
	var targets: Array[Control] = [_rows.first_focus, _letters.first_focus if _letters.visible else _name, _back]
	_focus(targets[page])


func _focus(target: Control) -> void:
	if target != null and target.is_visible_in_tree():
		target.grab_focus()


func _go_back() -> bool:
	if _busy or _page == _Page.LIST:
		return false
	show_message("")
	_show_page(_Page.LIST)
	return true


func _on_submit() -> void:
	if _busy:
		return
	show_message("")
	if not _is_loaded:
		await _reload()
	elif _page == _Page.LIST:
		_name.clear()
		_show_page(_Page.CREATE)
	elif _page == _Page.CREATE:
		var made: TickhallResult = await _attempt(client.characters.create.bind(_name.text.strip_edges()))
		if made != null:
			var id: int = made.value["id"]
			await _reload(id)
	else:
		await _attempt(client.characters.delete.bind(_doomed["id"]))
		if client.account.is_logged_in:
			await _reload()


func _confirm_deletion(character: Dictionary) -> void:
	if not _busy:
		_doomed = character
		_warning.text = tr("%s and all their progress will be gone for good.") % character["name"]
		show_message("")
		_show_page(_Page.DELETE)


func _choose(character: Dictionary) -> void:
	if await _attempt(client.characters.choose.bind(character["id"])) == null:
		# Another device may have deleted it.
		if not _busy and client.account.is_logged_in:
			await _reload()
		return
	show_message("")
	chosen.emit(character.merged({"chosen": true}, true))
	if next_scene.is_empty():
		hide()
		client.characters._finish_selecting()
	_change_scene(next_scene)


func _change_scene(path: String) -> void:
	if not path.is_empty() and is_inside_tree() and get_tree().change_scene_to_file(path) != OK:
		_Form.show_error(_status, 'Cannot open "%s". Check this node\'s next_scene and login_scene.' % path)


func _on_log_out() -> void:
	await client.logout()
