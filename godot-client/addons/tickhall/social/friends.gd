class_name TickhallFriends
extends RefCounted
## The player's friends, presence and blocks, as [member TickhallClient.friends].
##
## [codeblock]
## await Tickhall.friends.add("bo")
## var result := await Tickhall.friends.list()
## if result.ok:
##     for friend: Dictionary in result.value:
##         print(friend.name, " is online" if friend.online else " is away")
## [/codeblock]
## Friends and blocks belong to the account. A player is named by their account or by any of its
## characters. Every method is awaited, returns a [TickhallResult], and may safely be called twice.

## One of the properties has changed.
signal changed
## A player asks to be a friend. Answer with [method add] or [method remove].
## It is also emitted for each request that waits when the player logs in.
signal requested(player_name: String)
## A friend came online, went offline, or changed their level or status. See [member all].
signal presence_changed(friend: Dictionary)

const _Arguments := preload("../account/arguments.gd")
const _Mirror := preload("mirror.gd")
const _Rows := preload("rows.gd")

## The friends, by name. Each has [code]account[/code], [code]name[/code] and [code]online[/code], and
## while online the [code]character_name[/code] that they play, their [code]level[/code], their
## [code]status[/code], and whether [method join] leads there, as [code]can_join[/code]. Read only.
var all: Array[Dictionary] = []
## Those who have asked the player, each with [code]account[/code] and [code]name[/code]. Read only.
var incoming: Array[Dictionary] = []
## Those whom the player has asked, each with [code]account[/code] and [code]name[/code]. Read only.
var outgoing: Array[Dictionary] = []
## The player's own status text. Change it with [method set_status].
var status: String:
	get:
		return _mirror.state.get("status", "")
## Whether friends see the player as offline. Change it with [method set_hidden].
var is_hidden: bool:
	get:
		return _mirror.state.get("hidden", false)

var _client: TickhallClient
var _mirror: _Mirror


func _init(client: TickhallClient) -> void:
	_client = client
	_mirror = _Mirror.new(client._pushes, "friends", "friends.changed")
	_mirror.loaded.connect(_on_loaded)
	client._pushes.pushed.connect(_on_pushed)
	_mirror.want()


## Asks a player to be a friend, or accepts their request.
func add(player_name: String) -> TickhallResult:
	return await _mirror.change("add_friend", {"name": player_name})


## Ends a friendship, declines a request, or takes one back.
func remove(player_name: String) -> TickhallResult:
	return await _mirror.change("remove_friend", {"name": player_name})


## The result's value is [member all], just loaded from the server.
func list() -> TickhallResult:
	var result: TickhallResult = await _mirror.reload()
	return TickhallResult.success(all) if result.ok else result._or_warning()


## Enters the room that a friend is in, if it is public and has a seat. The result is that of [method TickhallClient.join].
func join(player_name: String) -> TickhallResult:
	var held: TickhallResult = await _client._pushes.request("join_friend", {"name": player_name, "game_version": _client.game_version})
	if not held.ok:
		return held._or_warning()
	var room: Dictionary = held.value
	return await _client._join_held(room)


## Sets the text that friends see while the player is online: one line of up to 128 characters. It is stored.
func set_status(text: String) -> TickhallResult:
	return await _mirror.change("set_presence", {"status": text})


## Has friends see the player as offline, or as they are. It is stored.
func set_hidden(hidden: bool) -> TickhallResult:
	return await _mirror.change("set_presence", {"hidden": hidden})


## Ends any friendship with a player, and stops their requests, invitations and whispers. They are not told.
func block(player_name: String) -> TickhallResult:
	return await _mirror.change("block", {"name": player_name})


## Ends a block.
func unblock(player_name: String) -> TickhallResult:
	return await _mirror.change("unblock", {"name": player_name})


## The result's value lists the blocked players, each a dictionary with [code]account[/code] and [code]name[/code].
func list_blocked() -> TickhallResult:
	var result: TickhallResult = await _client._pushes.request("blocks")
	return TickhallResult.success(_Rows.of(result.value, "blocked")) if result.ok else result._or_warning()


func _on_loaded(state: Dictionary) -> void:
	var friends_before: Dictionary[int, Dictionary] = _Rows.by(all, "account")
	var asked_before: Dictionary[int, Dictionary] = _Rows.by(incoming, "account")
	all = _Rows.of(state, "friends")
	incoming = _Rows.of(state, "incoming")
	outgoing = _Rows.of(state, "outgoing")
	changed.emit()
	for friend: Dictionary in all:
		if friends_before.get(friend["account"], friend) != friend:
			presence_changed.emit(friend)
	for asker: Dictionary in incoming:
		if asker["account"] not in asked_before:
			requested.emit(asker["name"])


func _on_pushed(kind: String, body: Dictionary) -> void:
	if kind != "friends.presence":
		return
	if _mirror.is_loading:
		# The list that is on its way may be older than this push, or newer.
		_mirror.invalidate()
		return
	var friend: Dictionary = _Arguments.with_integers(body)
	for index: int in all.size():
		if all[index]["account"] == friend["account"] and all[index] != friend:
			all = all.duplicate()
			all[index] = friend
			changed.emit()
			presence_changed.emit(friend)
			return
