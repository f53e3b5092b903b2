class_name TickhallAccount
extends RefCounted
## The player's account, as [member TickhallClient.account]: who is logged in, and calls to manage
## the account.
##
## Log in with [method TickhallClient.login] or another login method of the client. Every method
## here is awaited and returns a [TickhallResult].

## The player logged in.
signal logged_in
## The login ended: by [method TickhallClient.logout], with an empty code, or by the server.
signal logged_out(code: String, message: String)

# The server named the chosen character with a new token. After a logout it is empty.
signal _session_changed(character: Dictionary)

const _Channel := preload("channel.gd")
const _Frames := preload("../frames.gd")
const _LoginFile := preload("login_file.gd")
## After one of these, no token of the login will work again.
const _FINAL_CODES: Array[String] = ["not_logged_in", "logged_out", "banned", "account_deleted"]

## The seconds to wait for a reply.
var timeout: float = 30.0
## Whether the next login is stored for [method TickhallClient.resume].
var remember: bool = true
## Where logins are stored. If empty, each [member TickhallClient.url] has its own folder in
## [code]user://tickhall[/code]. Set it to keep logins when the server moves.
var storage_folder: String = "":
	set(value):
		if value != storage_folder:
			storage_folder = value
			_start_over()

## Whether a player is logged in. Read only.
var is_logged_in: bool:
	get:
		return not _refresh_token.is_empty()
## The account's id, or 0. Read only.
var id: int:
	get:
		return _profile.get("id", 0)
## The account's name as it was registered. Read only.
var username: String:
	get:
		return _profile.get("name", "")
## Whether the account has no password yet. Read only.
var is_guest: bool:
	get:
		return _profile.get("guest", false)
## The confirmed e-mail address, or empty. Read only.
var email: String:
	get:
		return _profile.get("email", "")

var _url: String:
	set(value):
		if value != _url:
			_url = value
			_start_over()
var _certificate: X509Certificate
var _channel: _Channel = _Channel.new()
var _file: _LoginFile
var _profile: Dictionary = {}
var _access_token: String
var _refresh_token: String
var _refresh_due_msec: int = 0
var _remembered: bool = false
var _logins_under_way: int = 0
var _refreshing: bool = false
var _refresh_result: TickhallResult
## Counts logins and logouts, so that a late reply cannot undo a newer one.
var _generation: int = 0


## Gives a guest a name and a password. Their progress stays.
func upgrade_guest(new_username: String, password: String) -> TickhallResult:
	var result: TickhallResult = await _request_for_this_login(
		"upgrade_guest", {"username": new_username, "password": password}
	)
	if result.ok:
		_stored().guest_secret = ""
	return _adopt(result)


## Changes the password, and ends the account's other logins.
func change_password(password: String, new_password: String) -> TickhallResult:
	return _adopt(await _request_for_this_login(
		"change_password", {"password": password, "new_password": new_password}
	))


## Mails a code to [param address]. Pass the code to [method confirm_email].
func set_email(address: String, password: String) -> TickhallResult:
	return await _request("set_email", {"email": address, "password": password})


## Confirms the address that was given to [method set_email].
func confirm_email(code: String) -> TickhallResult:
	var result: TickhallResult = await _request_for_this_login("confirm_email", {"code": code})
	return _take_profile(result.value) if result.ok else result


## Mails a code for [method reset_password]. It succeeds for an unknown address too.
func request_reset(address: String) -> TickhallResult:
	return await _request_anonymously("request_reset", {"email": address})


## Sets a new password with the mailed code, ends all old logins, and logs in.
func reset_password(address: String, code: String, new_password: String) -> TickhallResult:
	return await _start_login(
		"reset_password", {"email": address, "code": code, "new_password": new_password}
	)


## The result's value is all that the server holds about the player.
func export_data() -> TickhallResult:
	return await _request("export_account")


## Deletes the account and its characters for good. A guest needs no password.
func delete_account(password: String = "") -> TickhallResult:
	var was_guest: bool = is_guest
	var generation: int = _generation
	var result: TickhallResult = await _request("delete_account", {"password": password})
	if result.ok and generation == _generation:
		if was_guest:
			_stored().guest_secret = ""
		_forget()
	return result


func _poll() -> void:
	_channel.poll()


func _register(new_username: String, password: String) -> TickhallResult:
	return await _start_login("register", {"username": new_username, "password": password})


func _login(account_name: String, password: String) -> TickhallResult:
	return await _start_login(
		"login", {"username": account_name, "password": password, "device": _stored().device}
	)


func _login_as_guest() -> TickhallResult:
	var secret: String = _stored().guest_secret
	var result: TickhallResult = await _start_login("guest", {"secret": secret})
	if result.code == "wrong_login" and not secret.is_empty():
		# The server has pruned or deleted that guest.
		result = await _start_login("guest", {})
	return result


func _resume() -> TickhallResult:
	if not is_logged_in and _stored().refresh_token.is_empty():
		return TickhallResult.failure("not_logged_in", "No login is remembered. Log in first.")
	return await _refresh()


func _logout(everywhere: bool = false) -> TickhallResult:
	var token: String = _refresh_token if is_logged_in else _stored().refresh_token
	if everywhere:
		var generation: int = _generation
		var result: TickhallResult = await _request("logout", {"everywhere": true})
		if result.ok and generation == _generation:
			_forget()
		return result
	_forget()
	if not token.is_empty():
		var _told: TickhallResult = await _request_anonymously("logout", {"refresh_token": token})
	return TickhallResult.success()


# Calls any operation of the gateway as the player, renewing the token as needed.
func _request(operation: String, arguments: Dictionary = {}) -> TickhallResult:
	if not is_logged_in:
		return TickhallResult.failure("not_logged_in", (
			'"%s" needs a login. First await Tickhall.login_as_guest(), ' % operation
			+ "login(), register() or resume()."
		))
	if Time.get_ticks_msec() < _refresh_due_msec:
		var generation: int = _generation
		var token: String = _access_token
		var result: TickhallResult = await _send(operation, arguments, token)
		if result.code not in _FINAL_CODES or generation != _generation:
			return result
		if token != _access_token:
			return await _send(operation, arguments, _access_token)
	var renewed: TickhallResult = await _refresh()
	return await _send(operation, arguments, _access_token) if renewed.ok else renewed


# Calls an operation of the gateway that needs no login.
func _request_anonymously(operation: String, arguments: Dictionary = {}) -> TickhallResult:
	return await _send(operation, arguments, "")


# For a reply that is stored, and so must not reach a later login or undo a logout.
func _request_for_this_login(operation: String, arguments: Dictionary) -> TickhallResult:
	var generation: int = _generation
	var result: TickhallResult = await _request(operation, arguments)
	return _overtaken() if result.ok and generation != _generation else result


func _send(operation: String, arguments: Dictionary, token: String) -> TickhallResult:
	_channel.url = _url
	_channel.certificate = _certificate
	_channel.timeout = timeout
	return await _channel.request(operation, arguments, token)


func _start_login(operation: String, arguments: Dictionary) -> TickhallResult:
	var generation: int = _generation
	_logins_under_way += 1
	var result: TickhallResult = await _request_anonymously(operation, arguments)
	_logins_under_way -= 1
	if not result.ok:
		return result
	if generation != _generation:
		return _overtaken()
	_generation += 1
	_remembered = remember
	result = _adopt(result)
	logged_in.emit()
	return result


# Returns at once unless a login, or the resuming of one, is under way.
func _wait_for_login() -> void:
	while _logins_under_way > 0 or (_refreshing and not is_logged_in):
		var _seconds: float = await _Frames.next()


# Callers share one rotation: the server takes a second use of a token for theft.
func _refresh() -> TickhallResult:
	if _refreshing:
		while _refreshing:
			var _seconds: float = await _Frames.next()
		return _refresh_result
	var resuming: bool = not is_logged_in
	var token: String = _stored().refresh_token if resuming else _refresh_token
	var generation: int = _generation
	_refreshing = true
	var result: TickhallResult = await _request_anonymously("refresh", {"refresh_token": token})
	_refreshing = false
	if generation != _generation:
		result = _overtaken()
	elif result.ok:
		_remembered = _remembered or resuming
		result = _adopt(result)
	elif result.code in _FINAL_CODES:
		_forget(result.code, result.message)
	_refresh_result = result
	if resuming and result.ok:
		logged_in.emit()
	return result


func _overtaken() -> TickhallResult:
	return TickhallResult.failure("cancelled", "Another login or a logout came first.")


func _adopt(result: TickhallResult) -> TickhallResult:
	if not result.ok:
		return result
	var session: Dictionary = result.value
	var lifetime: float = session.get("expires_in", 0.0)
	_access_token = session.get("access_token", "")
	_refresh_token = session.get("refresh_token", "")
	_refresh_due_msec = Time.get_ticks_msec() + int(lifetime * 900.0)
	var file: _LoginFile = _stored()
	file.refresh_token = _refresh_token if _remembered else ""
	file.guest_secret = session.get("guest_secret", file.guest_secret)
	file.device = session.get("device", file.device)
	_store()
	var profile: TickhallResult = _take_profile(session.get("account"))
	_session_changed.emit(type_convert(session.get("character"), TYPE_DICTIONARY))
	return profile


func _take_profile(account: Variant) -> TickhallResult:
	_profile = type_convert(account, TYPE_DICTIONARY)
	_profile["id"] = type_convert(_profile.get("id"), TYPE_INT)
	return TickhallResult.success(_profile.duplicate())


func _forget(code: String = "", message: String = "") -> void:
	if is_logged_in or not _stored().refresh_token.is_empty():
		_stored().refresh_token = ""
		_store()
	_end_login(code, message)


func _start_over() -> void:
	_channel.url = _url
	_channel.close()
	_file = null
	_end_login("", "")


func _end_login(code: String, message: String) -> void:
	var was_logged_in: bool = is_logged_in
	_generation += 1
	_profile = {}
	_access_token = ""
	_refresh_token = ""
	if was_logged_in:
		_session_changed.emit({})
		logged_out.emit(code, message)


func _stored() -> _LoginFile:
	if _file == null:
		var folder: String = storage_folder
		if folder.is_empty():
			# One server must never be sent the tokens of another.
			var server: String = _url.strip_edges().get_slice("://", 1).trim_suffix("/")
			folder = "user://tickhall".path_join(server.to_lower().sha256_text().left(16))
		_file = _LoginFile.new(folder)
	return _file


func _store() -> void:
	var error: Error = _stored().save()
	if error != OK:
		push_warning("Tickhall cannot remember the login in \"%s\": %s. Check storage_folder." % [
			_stored().path, error_string(error)
		])
