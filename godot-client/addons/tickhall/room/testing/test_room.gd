class_name TickhallTestRoom
extends RefCounted
## Runs a level's rules in a test, with no server. It needs Godot 4.5, and works with any test framework.
##
## [codeblock]
## var room := TickhallTestRoom.new("res://town.tscn")
## var ada := room.join("ada")
## var result := await room.request(ada, "buy", "potion")
## assert(result.ok and ada.stat("gold") == 95)
## room.close()
## [/codeblock]
## Requests, saves, records, deliveries, stats, health and the undoing of errors work as on a server. Nobody walks, so
## move a player's body yourself. Stock abilities, NPCs, doors, pickups and portals do not run.
## One room can be open at a time. Start Godot with [code]--fixed-fps 60[/code], and ticks take no real time.

const _RecordsForTest := preload("records_for_test.gd")
const _StandIn := preload("stand_in.gd")

## How many ticks [method request] waits: 15 seconds, as in a game.
const _PATIENCE := 300

## The root of the level's scene, which is in the tree until [method close]. Read only.
var level: Node:
	get:
		return _server.runtime.level
## The room's records, which start empty and last until [method close]. Read only.
var records: TickhallRecords

var _server: _StandIn


## Opens a room of the level in [param scene]. The scene tree must be running. [param options] may hold the
## room's [code]key[/code] and its [code]save[/code], and [code]trusted[/code] for settings that came from rules.
func _init(scene: String, settings: Dictionary = {}, options: Dictionary = {}) -> void:
	_server = _StandIn.new()
	_server.open(scene, settings, options)
	records = _RecordsForTest.new(_server.ticked)


## Brings a player in, with their scene loaded. If they are turned away, [member TickhallPlayer.is_present]
## is false. A name that was here before gets its save and stats back, unless you pass a [param save],
## which counts as written under [param save_version], or by default under the level's own.
func join(player_name: String, save: Dictionary = {}, save_version: int = -1) -> TickhallPlayer:
	return _server.join(player_name, save, save_version)


## Gives an account a further character. [method join] with that character's name then plays
## as it: the same [member TickhallPlayer.account], and a save of its own.
func add_character(account_name: String, character_name: String) -> void:
	_server.add_character(account_name, character_name)


## Gives players of these names seats on a [param team], as matchmaking would. Each still has to [method join].
## The match waits for them for as long as its [TickhallMatch] says. Anyone else joins the smallest team.
func expect(team: int, player_names: PackedStringArray) -> void:
	_server.teams.expect(team, player_names)


## Says that a player is ready, as [method TickhallMatchmaking.ready_up] does. The match starts in a later tick.
func ready_up(player: TickhallPlayer) -> void:
	_server.teams.ready_up(player.name)


## Takes a player out, as when they close their game.
func leave(player: TickhallPlayer) -> void:
	_server.remove(player, TickhallResult.failure("left", "the player left"))


## Makes a request as the player's game would, and lets ticks pass until the answer is there.
func request(player: TickhallPlayer, message_name: String, value: Variant = null) -> TickhallResult:
	var pending := _server.post(player, message_name, value)
	for _tick in _PATIENCE:
		if pending.result != null:
			return pending.result
		await _server.ticked
	return TickhallResult.failure("timeout", 'the request "%s" got no answer in 15 seconds' % message_name)


## Like [method request], but does not wait.
func send(player: TickhallPlayer, message_name: String, value: Variant = null) -> void:
	_server.post(player, message_name, value)


## Passes a chat line through [method TickhallRoom._on_chat]. The result's value is the text that others would get.
func chat(player: TickhallPlayer, text: String, channel: String = "room") -> TickhallResult:
	if player.is_muted:
		return TickhallResult.failure("muted", player.mute_message)
	var filtered: Dictionary = _server.call_runtime("chat", [player._id, text, channel])
	return _StandIn.result_of(filtered.get("failure", {}), filtered.get("text"))


## Makes a new party of some players, whom the first leads. They need not have joined yet.
func set_party(names: PackedStringArray) -> void:
	_server.ties.make_party(_server.accounts_named(names))
	_server.regroup(names)


## Takes a player out of their party.
func leave_party(player_name: String) -> void:
	_server.ties.leave_party(_server.account_named(player_name))
	_server.regroup([player_name])


## Makes two players friends, or ends their friendship. They need not have joined yet.
func set_friends(player_name: String, other_name: String, are_friends: bool = true) -> void:
	var pair := _server.accounts_named([player_name, other_name])
	_server.ties.set_friend(pair[0], pair[1], are_friends)
	_server.ties.set_friend(pair[1], pair[0], are_friends)
	_server.regroup([player_name, other_name])


## Says whom a player has blocked. They need not have joined yet.
func set_blocked(player_name: String, blocked: PackedStringArray) -> void:
	_server.ties.set_blocked(_server.account_named(player_name), _server.accounts_named(blocked))
	_server.regroup([player_name])


## Returns a leaderboard, as a player's game would read it. Only the [TickhallBoard] nodes of this level are known.
func leaderboard(board: String, periods_ago: int = 0) -> TickhallLeaderboard:
	return TickhallLeaderboard._reading(board, periods_ago, _server.read_board)


## Ends a board's present period now, calls [method TickhallRoom._on_period_end] if anyone scored, and lets a tick pass.
func end_period(board: String) -> TickhallResult:
	await _server.ticked
	var result := _server.end_period(board)
	await _server.ticked
	return result


## Puts a player into the guild of a name, before they join or after. A guild that has no members is made anew, with an id that none has had.
func set_guild(player_name: String, guild_name: String, role: String = "member") -> void:
	assert(not guild_name.is_empty() and role in ["owner", "officer", "member"], "set_guild needs a guild's name, and the role owner, officer or member.")
	_server.guilds.put(player_name, guild_name, role)
	_tell_guild(player_name)


## Takes a player out of their guild.
func leave_guild(player_name: String) -> void:
	_server.guilds.take_out(player_name)
	_tell_guild(player_name)


## Mutes a player or lifts their mute, as staff can.
func set_muted(player_name: String, is_muted: bool) -> void:
	_server.muted[_server.account_named(player_name)] = is_muted


## Returns what [method TickhallPlayer.report_line] has filed, oldest first. Each has the sender's
## [code]account[/code] and [code]name[/code], and [code]channel[/code], [code]text[/code] and [code]reason[/code].
func reported_lines() -> Array[Dictionary]:
	return _server.reported_lines


## Lets ticks pass. Each is three physics frames, and there are 20 in a second.
func tick(count: int = 1) -> TickhallResult:
	for _tick in count:
		await _server.ticked
	return TickhallResult.success()


## Returns the values of the messages of one name that a player has got, oldest first.
func messages(player: TickhallPlayer, message_name: String) -> Array:
	return _server.seats[player._id].messages.get(message_name, [])


## Returns why a player is no longer in the room, or a success while they are. Kicks and travel happen at
## the end of a tick. After travel the code is [code]"moved"[/code], and the value has [code]level[/code] and [code]spawn[/code],
## and [code]key[/code] or [code]settings[/code] if they were given.
func goodbye(player: TickhallPlayer) -> TickhallResult:
	return TickhallResult.success() if player.is_present else _server.seats[player._id].goodbye


## Returns a copy of the room's own save as a server would store it, also after [method close].
## Pass it to the next room as the option [code]save[/code].
func stored_save() -> Dictionary:
	var save := {}
	for key: String in _server.room_parts:
		var bytes: PackedByteArray = _server.room_parts[key]
		save[key] = bytes_to_var(bytes)
	return save


## Closes the room, and frees its scene.
func close() -> void:
	_server.close()


func _tell_guild(player_name: String) -> void:
	for player: TickhallPlayer in _server.runtime.seated.values():
		if player.name == player_name:
			_server.call_runtime("regroup", [player._id, _server.guilds.of(player_name)])


func _notification(what: int) -> void:
	# A test that fails halfway must not leave its room to the next.
	if what == NOTIFICATION_PREDELETE:
		_server.discard()
		_server.forget()
