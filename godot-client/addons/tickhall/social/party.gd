class_name TickhallParty
extends RefCounted
## The player's party, as [member TickhallClient.party]: players who stay together from room to room.
##
## [codeblock]
## Tickhall.party.invited.connect(Tickhall.party.accept)
## await Tickhall.party.invite("bo")
## # Once bo has accepted:
## await Tickhall.party.join("cave", {"private": true})
## [/codeblock]
## A player is in one party at most. Every method is awaited, and returns a [TickhallResult].

## One of the properties has changed.
signal changed
## A player invites this one. Pass [param invitation] to [method accept] or [method decline]. It has the [code]party[/code]'s id,
## who it is [code]from[/code], and the Unix time [code]expires_at[/code]. It is also emitted for each invitation that waits when the player logs in.
signal invited(invitation: Dictionary)
## The leader has taken the party to a room, and this player could not enter it. With no listener, a warning is printed.
signal follow_failed(code: String, message: String)

const _Mirror := preload("mirror.gd")
const _Rows := preload("rows.gd")

## The party's id, or 0 if the player is in none. Read only.
var id: int:
	get:
		return _mirror.state.get("id", 0)
## What another player passes to [method enter], or empty. It changes when a member is kicked. Read only.
var code: String:
	get:
		return _mirror.state.get("code", "")
## The members in the order in which they came, with this player. Each has [code]account[/code],
## [code]name[/code], [code]online[/code] and [code]leader[/code]. It is empty outside a party. Read only.
var members: Array[Dictionary] = []
## The leader's name, or empty. Read only.
var leader: String:
	get:
		return _leader().get("name", "")
## Whether this player leads the party. Read only.
var is_leader: bool:
	get:
		return _leader().get("account", -1) == _client.account.id
## The invitations that wait for an answer, as [signal invited] gave them. Read only.
var invitations: Array[Dictionary] = []

var _client: TickhallClient
var _mirror: _Mirror
var _shown: Dictionary = {}


func _init(client: TickhallClient) -> void:
	_client = client
	_mirror = _Mirror.new(client._pushes, "party", "party.changed")
	_mirror.loaded.connect(_on_loaded)
	client._pushes.pushed.connect(_on_pushed)
	_mirror.want()


## Waits until the properties are loaded. Use it to read them right after a login.
func refresh() -> TickhallResult:
	return await _mirror.refresh()


## Makes a party of one, so that there is a [member code]. It does nothing in a party.
func create() -> TickhallResult:
	return await _mirror.change("create_party")


## Invites a player, and makes a party if there is none. Any member may invite. An invitation lasts ten minutes.
func invite(player_name: String) -> TickhallResult:
	return await _mirror.change("invite_to_party", {"name": player_name})


## Enters the party of an invitation, and leaves the present one.
func accept(invitation: Dictionary) -> TickhallResult:
	return await _mirror.change("accept_party", {"party": invitation.get("party", 0)})


## Drops an invitation. Its sender is not told.
func decline(invitation: Dictionary) -> TickhallResult:
	return await _mirror.change("decline_party", {"party": invitation.get("party", 0)})


## Enters the party that has this [member code], and leaves the present one.
func enter(party_code: String) -> TickhallResult:
	return await _mirror.change("enter_party", {"code": party_code})


## Leaves the party, and stays in the room. If the player was the leader, another member takes over.
func leave() -> TickhallResult:
	return await _mirror.change("leave_party")


## Removes a member, or withdraws their invitation. Only the leader may.
func kick(player_name: String) -> TickhallResult:
	return await _mirror.change("kick_from_party", {"name": player_name})


## Makes another member the leader. Only the leader may.
func promote(player_name: String) -> TickhallResult:
	return await _mirror.change("promote_in_party", {"name": player_name})


## Like [method TickhallClient.join], but takes every member into the room, or fails and moves nobody.
## Only the leader may. The others' games join by themselves. Outside a party, the player goes alone.
func join(level_name: String = "", options: Dictionary = {}) -> TickhallResult:
	var held: TickhallResult = await _client._pushes.request("join_as_party", options.merged({
		"level": level_name, "game_version": _client.game_version, "attempt": Crypto.new().generate_random_bytes(16).hex_encode(),
	}))
	if held.code == "not_in_party":
		return await _client.join(level_name, options)
	if not held.ok:
		return held._or_warning()
	var room: Dictionary = held.value
	return await _client._join_held(room)


## Enters the room to which the leader last took the party, as after a restart of the game.
func follow() -> TickhallResult:
	var result: TickhallResult = await _mirror.reload()
	if result.ok and "room" not in _mirror.state:
		result = TickhallResult.failure("room_not_found", "The party has not gone to a room. Its leader must call party.join().")
	if not result.ok:
		return result._or_warning()
	var room: Dictionary = _mirror.state["room"]
	return await _client._join_held(room)


func _leader() -> Dictionary:
	for member: Dictionary in members:
		if member["leader"]:
			return member
	return {}


func _on_loaded(state: Dictionary) -> void:
	if state == _shown:
		return
	var before: Dictionary[int, Dictionary] = _Rows.by(invitations, "party")
	_shown = state
	members = _Rows.of(state, "members")
	invitations = _Rows.of(state, "invitations")
	changed.emit()
	for invitation: Dictionary in invitations:
		if before.get(invitation["party"], {}) != invitation:
			invited.emit(invitation)


func _on_pushed(kind: String, room: Dictionary) -> void:
	if kind != "party.room":
		return
	var result: TickhallResult = await _client._join_held(room)
	if result.ok or result.code == "cancelled":
		return
	if follow_failed.get_connections().is_empty():
		push_warning("Tickhall: could not follow the party. " + result.message)
	follow_failed.emit(result.code, result.message)
