class_name TickhallCharacters
extends RefCounted
## The characters of the player's account, as [member TickhallClient.characters].
##
## Each has a name, which other players see, and a save. An account starts with one, under its own
## name, and plays as one at a time. [TickhallCharacterSelect] is a ready-made screen for all of this.
## [codeblock]
## var made := await Tickhall.characters.create("Merlin")
## if made.ok:
##     await Tickhall.characters.choose(made.value.id)
##     await Tickhall.join()
## [/codeblock]

## [member current] has changed: by a login, a logout, a new name or a choice.
signal changed

# The player has left a TickhallCharacterSelect by choosing.
signal _selected

const _Frames := preload("../frames.gd")

## How long [method delete] waits for the server to store the last save of a character who has just left.
const _LEAVING_MSEC: int = 5000
const _RETRY_SECONDS: float = 0.25

## The character that the player is: its [code]id[/code] and [code]name[/code]. It is known from the
## login on, and empty before. Read only.
var current: Dictionary:
	get:
		return _current.duplicate()
## How many characters the server allows an account. It is 0 until a method here has succeeded. Read only.
var limit: int:
	get:
		return _limit

var _client: TickhallClient
var _current: Dictionary = {}
var _limit: int = 0
var _owner: int = 0
## Who entered the last room, and so who comes back to it after a lost connection.
var _joined_as: int = 0


func _init(client: TickhallClient) -> void:
	_client = client


## The result's value lists the characters, oldest first. Each is a dictionary with [code]id[/code],
## [code]name[/code], [code]chosen[/code], the [code]level[/code] that it was last in, and the Unix
## times [code]created_at[/code] and [code]saved_at[/code], which is 0 if it has never played.
func list() -> TickhallResult:
	return await _ask("characters", {})


## Makes a character, and does not choose it. The result's value is the character, as in [method list].
func create(character_name: String) -> TickhallResult:
	if character_name.is_empty():
		return TickhallResult.failure("bad_name", "A character needs a name.")._or_warning()
	var result: TickhallResult = await _ask("create_character", {"name": character_name})
	return TickhallResult.success(result.value[-1]) if result.ok else result


## Makes the account play as the character with this [param id], from now on and in later logins.
## If it is in a room as another, on any device, that play ends with [code]"character_changed"[/code].
## The result's value is [member current].
func choose(id: int) -> TickhallResult:
	var result: TickhallResult = await _ask("choose_character", {"character": id})
	if not result.ok:
		return result
	# The server's goodbye may be a moment behind, and would then end the next join.
	if _joined_as != id and _client.state != TickhallClient.State.OFFLINE:
		_client._connection.end(TickhallResult.failure("character_changed", "this account now plays as %s" % _current.get("name")))
	return TickhallResult.success(current)


## Deletes a character and all that it owns, for good. It fails for one that is in a room, and for the
## last one. If it was the chosen one, the oldest takes its place. The result's value is that of [method list].
func delete(id: int) -> TickhallResult:
	var deadline: int = Time.get_ticks_msec() + _LEAVING_MSEC
	var result: TickhallResult = await _ask("delete_character", {"character": id})
	while _is_leaving(id, result) and Time.get_ticks_msec() < deadline:
		result._mark_read()
		var waited: float = 0.0
		while waited < _RETRY_SECONDS:
			waited += await _Frames.next()
		result = await _ask("delete_character", {"character": id})
	return result


func _finish_selecting() -> void:
	_selected.emit()


func _is_leaving(id: int, result: TickhallResult) -> bool:
	if not is_instance_valid(_client) or id != _joined_as:
		return false
	var has_left: bool = _client.state == TickhallClient.State.OFFLINE or id != _current.get("id")
	return has_left and result.code == "character_in_use"


func _ask(operation: String, arguments: Dictionary) -> TickhallResult:
	var account: TickhallAccount = _client.account
	await account._wait_for_login()
	var result: TickhallResult = await account._request_for_this_login(operation, arguments)
	if not result.ok:
		return result._or_warning()
	var reply: Dictionary = result.value
	_limit = type_convert(reply.get("limit"), TYPE_INT)
	var all: Array[Dictionary] = []
	for one: Dictionary in type_convert(reply.get("characters"), TYPE_ARRAY):
		one["id"] = type_convert(one.get("id"), TYPE_INT)
		for time: String in ["created_at", "saved_at"]:
			one[time] = Time.get_unix_time_from_datetime_string(str(one[time])) if one.has(time) else 0
		all.append(one)
		if one.get("chosen"):
			_become(one)
	return TickhallResult.success(all)


# A renewed token must not make this game play as whomever another device has chosen since.
func _on_session(character: Dictionary) -> void:
	if _owner != _client.account.id or type_convert(character.get("id"), TYPE_INT) == _current.get("id"):
		_owner = _client.account.id
		_become(character)


func _become(character: Dictionary) -> void:
	var before: Dictionary = _current
	var id: int = type_convert(character.get("id"), TYPE_INT)
	_current = {} if id == 0 else {"id": id, "name": str(character.get("name"))}
	if _current != before:
		changed.emit()


func _ask_for_ticket(join_request: Dictionary) -> TickhallResult:
	var id: int = _joined_as if join_request.has("rejoin") else _current.get("id", 0)
	_joined_as = id
	var result: TickhallResult = await _client.account._request("join", join_request.merged({"character": id} if id != 0 else {}))
	if result.code == "character_not_found":
		# Another device deleted it, and the next join must not ask for it again.
		(await list())._mark_read()
	return result
