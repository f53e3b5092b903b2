@tool
@icon("login.svg")
class_name TickhallLogin
extends CenterContainer
## A ready-made login screen: log in, register, play as a guest, reset a password.
##
## Instantiate [code]res://addons/tickhall/ui/login.tscn[/code], and set
## [member next_scene] or connect [signal logged_in]. It is made of plain
## controls, so it takes the game's theme and translations. Errors are red, or
## have the theme's colour [code]error_color[/code] of the type [code]TickhallLogin[/code].

## The player is logged in.
signal logged_in

enum _Page { LOGIN, REGISTER, FORGOT, RESET }

const _Form := preload("form.gd")
const _KeyGuard := preload("key_guard.gd")
const _Lookup := preload("../lookup.gd")
const _MouseGuard := preload("mouse_guard.gd")
const _Setup := preload("setup.gd")

const _SUBMIT_TEXTS: Array[String] = ["Log in", "Create account", "Send a code", "Set password"]
const _HINTS: Array[String] = [
	"",
	"Choose a name and a password.",
	"Enter the address that you confirmed.",
	"If an account has that address, a code is on its way. It lasts 15 minutes.",
]

## The heading. If empty, it is the project's name.
@export var title: String = ""
## The scene to change to after the login. With none, this node hides until the login ends.
@export_file("*.tscn", "*.scn") var next_scene: String = ""
## Whether to log a remembered player in at once.
@export var resume_on_start: bool = true
## Whether to offer "Play as guest".
@export var allow_guests: bool = true
## Whether to offer "Create account".
@export var allow_registration: bool = true
## Whether to offer "Forgot password?". It shows only if the server can send mail.
@export var allow_reset: bool = true

## The client to log in. If it is unset when this node is ready, it is the autoload.
var client: TickhallClient

var _page: _Page = _Page.LOGIN
var _busy: bool = false
var _has_mail: bool = false

@onready var _title: Label = get_node_or_null(^"%Title")
@onready var _username: LineEdit = get_node_or_null(^"%Username")
@onready var _email: LineEdit = get_node_or_null(^"%Email")
@onready var _code: LineEdit = get_node_or_null(^"%Code")
@onready var _password: LineEdit = get_node_or_null(^"%Password")
@onready var _repeat: LineEdit = get_node_or_null(^"%Repeat")
@onready var _remember: CheckBox = get_node_or_null(^"%Remember")
@onready var _submit: Button = get_node_or_null(^"%Submit")
@onready var _guest: Button = get_node_or_null(^"%Guest")
@onready var _register: LinkButton = get_node_or_null(^"%Register")
@onready var _forgot: LinkButton = get_node_or_null(^"%Forgot")
@onready var _back: LinkButton = get_node_or_null(^"%Back")
@onready var _status: Label = get_node_or_null(^"%Status")
@onready var _fields: Array[LineEdit] = [_username, _email, _code, _password, _repeat]


func _ready() -> void:
	if not _Setup.can_run(self, _get_configuration_warnings()):
		return
	var project_name: String = ProjectSettings.get_setting("application/config/name", "")
	_title.text = project_name if title.is_empty() else title
	_fit_font()
	theme_changed.connect(_fit_font)
	add_child(_MouseGuard.new(self), false, INTERNAL_MODE_BACK)
	for field: LineEdit in _fields:
		add_child(_KeyGuard.new(field, func() -> bool: return false, _KeyGuard._Claim.FILLING_IN), false, INTERNAL_MODE_BACK)
	_show_page(_Page.LOGIN)
	# Deferred, so that a parent's _ready can set the URL and connect logged_in first.
	_start.call_deferred()


func _get_configuration_warnings() -> PackedStringArray:
	return _Setup.warnings(self, ^"%Title", "login.tscn")


## Shows a line under the buttons, such as why the player is back at this screen.
func show_message(text: String) -> void:
	_Form.show_message(_status, text)


func _show_error(text: String) -> void:
	_Form.show_error(_status, text)


func _fit_font() -> void:
	_Form.fit_font(self, _title, [_submit, _guest])


func _start() -> void:
	if client == null and is_inside_tree():
		client = _Lookup.client(self)
	if client == null:
		_set_busy(true)
		_show_error(_Lookup.NO_CLIENT)
		return
	client.account.logged_out.connect(_on_logged_out)
	client.account.logged_in.connect(_step_aside)
	if client.account.is_logged_in:
		_step_aside()
	_remember.button_pressed = client.account.remember
	if not resume_on_start:
		_ask_for_mail.call_deferred()
		return
	_set_busy(true)
	var result: TickhallResult = await client.resume()
	if result.code == "not_logged_in":
		_set_busy(false)
		_ask_for_mail.call_deferred()
	else:
		_finish(result)


# A server of 0.1.0 does not say, so its players may try.
func _ask_for_mail() -> void:
	if _has_mail or not allow_reset:
		return
	var result: TickhallResult = await client.account._request_anonymously("features")
	var features: Dictionary = result.value if result.ok else {}
	_has_mail = _has_mail or features.get("mail", result.code == "unknown_operation")
	_forgot.visible = _offers_reset()


func _offers_reset() -> bool:
	return _page == _Page.LOGIN and allow_reset and _has_mail


func _show_page(page: _Page) -> void:
	_page = page
	_username.visible = page in [_Page.LOGIN, _Page.REGISTER]
	_email.visible = page in [_Page.FORGOT, _Page.RESET]
	_code.visible = page == _Page.RESET
	_password.visible = page != _Page.FORGOT
	_password.placeholder_text = "New password" if page == _Page.RESET else "Password"
	_repeat.visible = page in [_Page.REGISTER, _Page.RESET]
	_remember.visible = page != _Page.FORGOT
	_guest.visible = page == _Page.LOGIN and allow_guests
	_register.visible = page == _Page.LOGIN and allow_registration
	_forgot.visible = _offers_reset()
	_back.visible = page != _Page.LOGIN
	_submit.text = _SUBMIT_TEXTS[page]
	show_message(_HINTS[page])
	_focus()


func _first_empty() -> LineEdit:
	for field: LineEdit in _fields:
		if field.visible and field.text.is_empty():
			return field
	return null


func _focus() -> void:
	var target: Control = _first_empty()
	if target == null:
		target = _submit
	if target.is_visible_in_tree():
		target.grab_focus()


func _on_submit() -> void:
	if _busy:
		return
	if _first_empty() != null:
		_show_error("Fill in every field.")
		_focus()
		return
	if _repeat.visible and _repeat.text != _password.text:
		_repeat.clear()
		_show_error("The two passwords differ. Type it again.")
		_focus()
		return
	_begin()
	var username: String = _username.text.strip_edges()
	var email: String = _email.text.strip_edges()
	match _page:
		_Page.LOGIN:
			_finish(await _log_in(_username.text, _password.text))
		_Page.REGISTER:
			_finish(await client.register(username, _password.text))
		_Page.RESET:
			_finish(await client.account.reset_password(email, _code.text.strip_edges(), _password.text))
		_Page.FORGOT:
			var result: TickhallResult = await client.account.request_reset(email)
			_set_busy(false)
			if result.ok:
				_password.clear()
				_show_page(_Page.RESET)
			else:
				_finish(result)


# A space at either end is usually a slip, but an imported name may have one.
func _log_in(typed_name: String, password: String) -> TickhallResult:
	var result: TickhallResult = await client.login(typed_name, password)
	var trimmed: String = typed_name.strip_edges()
	if result.code == "wrong_login" and trimmed not in [typed_name, ""]:
		result = await client.login(trimmed, password)
	return result


func _on_guest() -> void:
	_begin()
	_finish(await client.login_as_guest())


func _begin() -> void:
	client.account.remember = _remember.button_pressed
	_set_busy(true)
	show_message("Connecting...")


func _finish(result: TickhallResult) -> void:
	_set_busy(false)
	if not result.ok:
		if result.code == "wrong_login":
			_password.clear()
			# The server may have been out of reach when the form first asked.
			_ask_for_mail.call_deferred()
		_show_error(result.message)
		_focus()
		return
	for secret: LineEdit in [_password, _repeat, _code]:
		secret.clear()
	_show_page(_Page.LOGIN)
	logged_in.emit()
	if next_scene.is_empty() or not is_inside_tree():
		return
	if get_tree().change_scene_to_file(next_scene) != OK:
		_show_error('Cannot open "%s". Check this node\'s next_scene.' % next_scene)


# The login may also come from the game's own code.
func _step_aside() -> void:
	if next_scene.is_empty():
		hide()


func _on_logged_out(_cause: String, message: String) -> void:
	show()
	_show_page(_Page.LOGIN)
	_show_error(message)
	_ask_for_mail.call_deferred()


func _set_busy(busy: bool) -> void:
	_busy = busy
	for button: BaseButton in [_submit, _guest, _register, _forgot, _back]:
		button.disabled = busy
