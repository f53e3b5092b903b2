@icon("tickhall.svg")
class_name TickhallClient
extends Node
## The connection to a Tickhall server. The plugin adds one as the autoload [code]Tickhall[/code].
##
## [codeblock]
## await Tickhall.login_as_guest()
## var result := await Tickhall.join("lobby")
## if not result.ok:
##     print(result.message)
## [/codeblock]
## Every awaited call returns a [TickhallResult], and never hangs. The client keeps working while
## the tree is paused.
## A [TickhallWorld] node draws the room.

## The player is in a room: after [method join], a portal, or a reconnection that had to join again.
signal joined
## Play has ended, and the add-on will not reconnect. After [method leave], the code is
## [code]"left"[/code].
signal left(code: String, message: String)
## The player is entering a level, whose [param level_scene] may need loading. See [member scene_mode].
signal level_changed(level_name: String, level_scene: String)
## The level's scene is not the one that the server's level was exported from. With no
## listener, a warning is printed.
signal level_differs(message: String)
## [member state] has changed.
signal state_changed(new_state: TickhallClient.State)
## A temporary error has interrupted play, and the add-on is reconnecting.
signal reconnecting(code: String, message: String)
## An entity appeared or came into view. The local player is one too.
signal entity_added(entity: TickhallEntity)
## An entity went, or left the view.
signal entity_removed(entity: TickhallEntity)
## The server played an event on an entity. It comes at render time.
signal entity_event(entity: TickhallEntity, event_name: String, value: Variant)
## The game's rules sent a message.
signal message(message_name: String, value: Variant)
## A [method send] failed, here or on the server. With no listener, a warning is printed.
signal message_failed(code: String, message: String)
## An announcement by the operator, or a warning of what happens in so many [param seconds].
signal notice(code: String, message: String, seconds: float)

## The values of [member state].
enum State {
	OFFLINE, ## In no room.
	JOINING, ## A call of [method join] has not finished yet.
	PLAYING, ## In a room.
	MOVING, ## The server is sending the player to another room, as through a portal.
	RECONNECTING, ## Reconnecting after a temporary error.
}
## The values of [member scene_mode].
enum SceneMode {
	KEEP, ## The add-on does not change the scene, and play starts at once.
	CHANGE, ## The add-on loads the level's scene and changes to it. Then play starts.
	MANUAL, ## Play starts when the game calls [method scene_ready].
}

## The add-on's release, which is the one that [code]tickhall version[/code] prints.
const VERSION: String = "0.2.0"

const _Alone := preload("steps/alone.gd")
const _Arguments := preload("account/arguments.gd")
const _Connection := preload("play/connection.gd")
const _Fingerprint := preload("export/fingerprint.gd")
const _Frames := preload("frames.gd")
const _Lookup := preload("lookup.gd")
const _Playing := preload("play/playing.gd")
const _Pushes := preload("social/pushes.gd")
const _Session := preload("play/session.gd")
const _Settings := preload("settings.gd")
const _Wire := preload("play/wire.gd")

## The gateway's address. It starts as the project setting [code]tickhall/url[/code].
## Changing it ends the present login.
var url: String:
	get:
		return account._url
	set(value):
		account._url = value
## A certificate to trust in place of the system's authorities.
var trusted_certificate: X509Certificate:
	get:
		return account._certificate
	set(value):
		account._certificate = value
## The game's version, which is sent to the server on joining. It starts as the project's
## [code]application/config/version[/code].
var game_version: String = ProjectSettings.get_setting("application/config/version", "")
## What happens between entering a level and playing in it. Until play starts,
## nobody sees the player, nothing hurts them, and messages wait.
var scene_mode: TickhallClient.SceneMode = _Settings.read(_Settings.SCENE_MODE)
## For how many seconds to keep reconnecting. With 0, any error ends play at once.
var reconnect_timeout: float = 120.0
## For how many seconds [method request] waits. Time spent reconnecting does not count.
var request_timeout: float = 15.0
## Passwords, e-mail, guests and the player's own data. Read only.
var account: TickhallAccount = TickhallAccount.new()
## The account's characters, and the one that the player is. Read only.
var characters: TickhallCharacters = TickhallCharacters.new(self)
## Friends, presence and blocks. From its first use on, the player shows as online while logged in. Read only.
var friends: TickhallFriends:
	get:
		if friends == null:
			friends = TickhallFriends.new(self)
		return friends
## The player's party. From its first use on, the game hears of invitations and follows the leader. Read only.
var party: TickhallParty:
	get:
		if party == null:
			party = TickhallParty.new(self)
		return party
## The records that the game's rules have made public. Read only.
var records: TickhallPublicRecords = TickhallPublicRecords.new(account)
## The guild of the player's character. From its first use on, the game hears of its changes and of invitations. Read only.
var guild: TickhallGuild:
	get:
		if guild == null:
			guild = TickhallGuild.new(_pushes)
		return guild
## The search for a match, and the teams of the present one. Read only.
var matchmaking: TickhallMatchmaking

## The server's time.
var clock: TickhallClock:
	get:
		return _connection.sampler.clock
## Whether the player is offline, joining, playing, changing rooms or reconnecting.
var state: TickhallClient.State:
	get:
		return _connection.state
## The local player, or null.
var me: TickhallEntity:
	get:
		return _playing.me()
## Every entity that this player can see, by id, with [member me] among them.
var entities: Dictionary[int, TickhallEntity]:
	get:
		return _playing.entities()
## The local player's movement, or null.
var movement: TickhallMovement:
	get:
		return null if _connection.seat == null else _connection.seat.movement()
## The level's name, or empty.
var level: String:
	get:
		return _playing.details().get("level", "")
## The path of the level's scene. A built-in level has none.
var scene: String:
	get:
		return _playing.details().get("scene", "")
## The room's [code]id[/code], its [code]code[/code] and [code]key[/code] if it has them, its maker's
## [code]settings[/code], and its level's [code]mode[/code]. Empty outside a room.
var room: Dictionary:
	get:
		return _playing.room()
## The server's time, in seconds, at which others are drawn in this frame.
var render_time: float:
	get:
		return 0.0 if _connection.seat == null else _connection.seat.session.view.render_time()
## How many seconds in the past others are drawn.
var render_delay: float:
	get:
		return 0.0 if _connection.seat == null else _connection.seat.session.view.delay.seconds

# Lets the server tell this game coming back from another that took the account over.
var _id: String = Crypto.new().generate_random_bytes(16).hex_encode()
var _connection: _Connection = _Connection.new(self)
var _playing: _Playing = _Playing.new(_connection)
var _pushes: _Pushes = _Pushes.new(account)
var _peer: TickhallPeer
var _channels: Dictionary[String, TickhallChannel] = {}
var _has_login_failed: bool = false
var _last_account: int = 0


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	add_to_group(_Lookup.CLIENT_GROUP)
	url = _Settings.read(_Settings.URL)
	matchmaking = TickhallMatchmaking.new(self, _playing)
	add_child(_connection)
	add_child(_Alone.new(), false, INTERNAL_MODE_BACK)
	account._session_changed.connect(characters._on_session)
	account.logged_in.connect(_on_logged_in)
	account.logged_out.connect(_on_logged_out)
	_connection.state_changed.connect(func() -> void: state_changed.emit(state))
	_connection.seated.connect(_on_seated)
	_connection.shown.connect(_on_shown)
	_connection.interrupted.connect(reconnecting.emit)
	_connection.left.connect(left.emit)
	_playing.entity_added.connect(entity_added.emit)
	_playing.entity_removed.connect(entity_removed.emit)
	_playing.entity_event.connect(entity_event.emit)
	_playing.message.connect(message.emit)
	_playing.notice.connect(notice.emit)
	_playing.message_failed.connect(_on_message_failed)


func _process(_delta: float) -> void:
	account._poll()
	_pushes.poll()


func _notification(what: int) -> void:
	# By now the game's scene is gone, so none of its code resumes.
	if what == NOTIFICATION_PREDELETE:
		_pushes.is_closed = true
		account._channel.close()
		_Frames.wake()


## Makes an account and logs in to it. As for every login, the result's value is a dictionary with
## [code]id[/code], [code]name[/code], [code]guest[/code], [code]staff[/code] and [code]email[/code].
func register(username: String, password: String) -> TickhallResult:
	return _after_login(await account._register(username, password))


## Logs in with a name and a password. Any login as someone else ends the play of the account before.
func login(username: String, password: String) -> TickhallResult:
	return _after_login(await account._login(username, password))


## Logs in as this window's guest, whose account is created on first use.
func login_as_guest() -> TickhallResult:
	return _after_login(await account._login_as_guest())


## Logs in as the player who was remembered from an earlier run. If there is none, the code
## is [code]"not_logged_in"[/code]. After a network error, the login is still remembered.
func resume() -> TickhallResult:
	return await account._resume()


## Leaves the room and ends the login, or with [param everywhere] ends all of the account's logins
## and disconnects it. Ending only this login works even when the server cannot be reached.
func logout(everywhere: bool = false) -> TickhallResult:
	leave()
	return await account._logout(everywhere)


## Enters a room of a level, or with no level the one in the player's save. The
## result's value is [member me]. To make a room, [param options] may hold
## [code]create[/code], [code]private[/code], [code]capacity[/code] and
## [code]settings[/code]; to enter a certain one, its [code]code[/code] or [code]room[/code] id.
## A [code]key[/code], which is text or an int, leads to the one room of that level and key.
## Settings travel as JSON, so they hold no vectors, and their numbers come back as floats.
## If a login is under way, it waits for that first.
func join(level_name: String = "", options: Dictionary = {}) -> TickhallResult:
	var arguments: Dictionary = _Arguments.with_integers(options).merged({"level": level_name})
	if arguments.get("key") is int:
		arguments["key"] = str(arguments["key"])
	if arguments.has("key") and (arguments["key"] == null or str(arguments["key"]).is_empty()):
		return TickhallResult.failure("bad_request", "The key is empty. Give one, or leave it out for any room.")._or_warning()
	var result: TickhallResult = await _join(arguments)
	# The login's own failure has said more.
	return result if result.code == "not_logged_in" and _has_login_failed else result._or_warning()


## Waits in the queue of a level that has a [TickhallMatch], and enters the match that is found. A party's leader
## takes the party along. Only players whose [param properties] are equal meet, and the room gets those as its settings.
## The player stays in their present room meanwhile. The result is that of [method join]. See [member matchmaking].
func find_match(level_name: String, properties: Dictionary = {}) -> TickhallResult:
	var result: TickhallResult = await matchmaking._queue.find(level_name, properties)
	return result._or_warning()


## Leaves the room, or stops joining or reconnecting.
func leave() -> void:
	_connection.leave()


## The result's value lists a level's open rooms, each a dictionary with [code]room[/code],
## [code]level[/code], [code]players[/code], [code]capacity[/code] and [code]settings[/code].
func list_rooms(level_name: String) -> TickhallResult:
	var result: TickhallResult = await account._request(
		"rooms", {"level": level_name, "game_version": game_version}
	)
	if result.ok:
		var reply: Dictionary = result.value
		result.value = reply["rooms"] if reply.get("rooms") is Array else []
	return result


## Returns a leaderboard's present period, or with [param periods_ago] of 1 the one before, and so on.
## Reading it needs a login, and no room.
func leaderboard(board: String, periods_ago: int = 0) -> TickhallLeaderboard:
	return TickhallLeaderboard._reading(board, periods_ago, _read_leaderboard)


## Returns a chat channel that reaches across rooms: [code]"party"[/code], [code]"guild"[/code],
## [code]"whisper"[/code], or one with a name of your own. From the first call on, the game hears lines.
func channel(channel_name: String) -> TickhallChannel:
	var key: String = channel_name.to_lower()
	if not _channels.has(key):
		_channels[key] = TickhallChannel.new(_pushes, key)
	_pushes.want()
	return _channels[key]


## Starts play, when [member scene_mode] is [constant MANUAL]. A [TickhallWorld] calls it for you.
func scene_ready() -> void:
	_connection.is_scene_ready = true


## Tells the server where the player is, in a [code]reported[/code] level. Call it every
## physics frame; it sends only what is needed. Pass [Vector2]s and an angle, or three [Vector3]s.
func report(position: Variant, velocity: Variant, rotation: Variant = null) -> void:
	if _playing.can_move():
		_connection.seat.mover.report(position, velocity, rotation)


## Sets the player's input, in a [code]top_down[/code] or [code]platformer[/code] level.
func move(direction: Vector2, jump: bool = false) -> void:
	if _playing.can_move():
		_connection.seat.mover.move(direction, jump)


## Sends any Variant but an object to the game's rules. It arrives once and in
## order. The result says only whether it could be queued.
func send(message_name: String, value: Variant = null) -> TickhallResult:
	var result: TickhallResult = _playing.post(_Wire.Kind.NOTE, message_name, var_to_bytes(value))
	if not result.ok:
		_on_message_failed(result.code, result.message)
	return result


## Like [method send], but waits for the handler's reply, or its error.
func request(message_name: String, value: Variant = null) -> TickhallResult:
	return await _playing.request(message_name, value, request_timeout)


## Returns the joined room as a peer for [member MultiplayerAPI.multiplayer_peer]. The room
## must be of the level [code]relay[/code], or a dedicated host's. Packets wait until it is assigned.
func multiplayer_peer() -> TickhallPeer:
	if _peer == null or not _peer._is_assignable():
		push_error('Tickhall: multiplayer_peer() needs a relay room. First await join("relay").')
		return null
	# The first message holds the peer's id.
	_peer._session.mailbox.deliver(false)
	return _peer


func _read_leaderboard(query: Dictionary) -> TickhallResult:
	await account._wait_for_login()
	return await account._request("leaderboard", query)


func _after_login(result: TickhallResult) -> TickhallResult:
	_has_login_failed = not result.ok
	return result._or_warning()


func _join(join_request: Dictionary, for_world: String = "") -> TickhallResult:
	return await _connection.join(_ask_after_login.bind(join_request), for_world)


# Takes the seat that the server holds for this player in a room.
func _join_held(held: Dictionary) -> TickhallResult:
	if state == State.PLAYING and room.get("id") == held.get("room"):
		return TickhallResult.success(me)
	return await join(str(held.get("level")), {"room": held.get("room")})


func _ask_after_login(join_request: Dictionary) -> TickhallResult:
	await account._wait_for_login()
	var asker: int = account.id
	var result: TickhallResult = await _ask_for_ticket(join_request)
	# A ticket is for one account, and another may have logged in meanwhile.
	return await _ask_after_login(join_request) if account.id not in [0, asker] else result


func _ask_for_ticket(join_request: Dictionary) -> TickhallResult:
	return await characters._ask_for_ticket(join_request.merged({"game_version": game_version, "client": _id}))


func _on_seated() -> void:
	var session: _Session = _playing.session()
	_peer = TickhallPeer.new(session, _connection.end, _is_replacing) if session.is_relay() else null
	level_changed.emit(level, scene)


# Whether the game will be given a newer peer to assign in place of this one.
func _is_replacing(peer: TickhallPeer) -> bool:
	return _connection.is_asking or state == State.JOINING or (state != State.OFFLINE and _peer not in [null, peer])


func _on_shown() -> void:
	var difference: String = _Fingerprint.difference(
		level, scene, str(_playing.details().get("fingerprint", ""))
	)
	joined.emit()
	if not difference.is_empty():
		if level_differs.get_connections().is_empty():
			push_warning("Tickhall: " + difference)
		level_differs.emit(difference)


func _on_logged_in() -> void:
	var has_switched: bool = _last_account not in [0, account.id]
	_last_account = account.id
	if has_switched and not (state == State.JOINING and _connection.is_asking):
		_connection.end_play(TickhallResult.failure("left", "Another account has logged in."))


func _on_logged_out(code: String, why: String) -> void:
	if code.is_empty():
		leave()
	elif state != State.JOINING:
		_connection.end(TickhallResult.failure(code, why))


func _on_message_failed(code: String, why: String) -> void:
	if message_failed.get_connections().is_empty():
		push_warning("Tickhall: a message failed with %s. %s" % [code, why])
	message_failed.emit(code, why)
