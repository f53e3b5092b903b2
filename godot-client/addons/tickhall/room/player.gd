class_name TickhallPlayer
extends RefCounted
## A player as a [TickhallRoom] sees them, on the server.
##
## A player whose connection drops stays for a while, and your rules need not notice. But one may
## leave while you [code]await[/code], so check [member is_present] afterwards. Changing a player
## who has left is a script error.

const _Runtime := preload("runtime.gd")
const _Save := preload("save.gd")

const _META := &"_tickhall_player"

## The player's name, as they typed it. Read only.
var name: String
## The id of the player's account, which never changes. Read only.
var account: int
## The id of the character that the account plays as, which never changes. The name and the save
## are that character's. An account's first character has the account's id. Read only.
var character: int
## Whether the account has no name and password of its own yet. Read only.
var is_guest: bool
## Whether an operator marked the account as staff. Read only.
var is_staff: bool
## The id of the player's party, or 0. Members of one party have the same id, in any room. Read only.
var party: int
## Whether the player leads their party. Read only.
var is_party_leader: bool
## The id of the player's guild, or 0. No other guild ever gets it, so use it, and not the name, in the key of a record or a room. Read only.
var guild: int
## The name of the player's guild, or empty. Read only.
var guild_name: String
## The player's role in their guild: [code]"owner"[/code], [code]"officer"[/code], [code]"member"[/code] or empty. Read only.
var guild_role: String
## Whether staff have muted the player. The stock chat obeys it, and so should a chat of your own. Read only.
var is_muted: bool:
	get:
		return not mute_message.is_empty()
## What to tell a muted player, with the reason and the end. It is empty for any other. Read only.
var mute_message: String:
	get:
		return _runtime.bridge.ask("mute_message", [_id]) if is_present else ""
## The spawn point that a portal sent the player to, or empty. Read only.
var arrival_spawn: String
## The extra keys that the account had in the file that [code]tickhall accounts import[/code] read.
var imported: Dictionary
## The player's team, from 1. It is zero in a level with no [TickhallMatch]. Read only.
var team: int
## The node that stands for the player in the server's scene, from [method TickhallRoom._on_join]
## until they leave. Read only.
var body: Node

## Whether the player is still in the room. Read only.
var is_present: bool:
	get:
		return _save.is_present
## What you keep about this player, under text keys. It holds any Variant but an object, and follows
## the player to every level. All saves of a room are stored together, so a trade is kept whole or not at all.
var save: Dictionary:
	get:
		return _runtime.saves.use(_save)
	set(value):
		var live := _runtime.saves.use(_save)
		if not is_same(live, value):
			live.assign(value)
## The player's health, which is zero if they are dead or have none. Setting it hurts or heals.
var health: int:
	get:
		return _runtime.bridge.ask_int("health", [_id])
	set(value):
		hurt(health - value)
## The one-way delay that the player's game states, in seconds. Do not trust it. Read only.
var latency: float:
	get:
		return _runtime.bridge.ask("latency", [_id]) if is_present else 0.0
## A safe place to put the player back at, as a [Vector2] or a [Vector3]. In a [code]reported[/code] level it is where
## they last stood, or null if they have not stood yet. In the other modes it is their position. Read only.
var footing: Variant:
	get:
		return _runtime.bridge.ask("footing", [_id]) if is_present else null
## The rating by which the player was matched, with this room's changes. It is 1500 for a new character,
## and in a room that matchmaking did not make. Read only.
var rating: float:
	get:
		return _runtime.bridge.ask("rating", [_id]) if _may("rating") else 0.0

var _runtime: _Runtime
var _id: int
var _save: _Save
var _last_stats: Dictionary
var _blocked: Array
var _friends: Array
# Properties that the server does not have yet, as encoded values.
var _unsent: Dictionary[String, PackedByteArray] = {}


## Returns the player whose [member body] is [param node] or holds it, or null.
static func of(node: Node) -> TickhallPlayer:
	while node != null and not node.has_meta(_META):
		node = node.get_parent()
	return null if node == null else node.get_meta(_META)


## Returns whether the player is a friend of an account, which need not be online. See [member account].
func is_friend_of(other_account: int) -> bool:
	return other_account in _friends


## Returns whether the player has blocked [param other]. Do not let the other learn it.
func has_blocked(other: TickhallPlayer) -> bool:
	return other.account in _blocked


## Files this player's report of a line of your own chat, which staff then see in the console. Pass the
## [param text] that the server heard, never one that the reporter claims. Its sender need not be in the room any more.
func report_line(sender_account: int, sender_name: String, channel: String, text: String, reason: String = "") -> void:
	_order("report_line", [sender_account, sender_name, channel, text, reason])


## Returns one of the player's numbers, such as gold. It is zero until it is set.
## Stats are shared with pickups and doors, saved, and sent to the player's game.
func stat(stat_name: String) -> int:
	return _runtime.bridge.ask_int("stat", [_id, stat_name]) if is_present else _last_stats.get(stat_name, 0)


## Adds to a stat, or takes from it. It returns false, and changes nothing, if the stat
## would fall below zero or overflow, or if the player is dead.
func add_stat(stat_name: String, amount: int) -> bool:
	if not _may("add_stat") or not _runtime.values.check_name(stat_name):
		return false
	return _runtime.journal.ask("add_stat", [_id, stat_name, amount]) == true


## Gives a leaderboard a score of this character. It is stored within a second, together with the saves.
## A board that no [TickhallBoard] declares keeps each player's highest score for ever.
func submit_score(board: String, score: int) -> void:
	if _runtime.values.check_name(board):
		_order("submit_score", [board, score])


## Takes health, or gives it if [param amount] is negative. [param by] is the node that did it.
func hurt(amount: int, by: Node = null) -> void:
	if _may("hurt"):
		_runtime.journal.ask("hurt", [_id, amount, _runtime.entities.id_of(by)])


## Sets the most health that the player can have. It heals nothing. It is not saved, so set it when they join.
func set_max_health(most: int) -> void:
	if _may("set_max_health"):
		_runtime.journal.ask("set_max_health", [_id, most])


## Replaces the character's rating of a name, in any room, when the handler ends. A level's rating has the
## level's name, unless its [TickhallMatch] gives another. [param value] is at most a million from zero.
func set_rating(rating_name: String, value: float) -> void:
	if rating_name.is_empty() or rating_name.length() > 128 or not absf(value) <= 1e6:
		_runtime.journal.complain("A rating needs a name of 1 to 128 characters, and a value from -1000000 to 1000000.")
	else:
		_order("set_rating", [rating_name, value])


## Starts the player afresh, dead or alive: at a spawn point, with full health, and not frozen. Then
## [method TickhallRoom._on_revive] is called. It does nothing in a level whose players have no health.
func revive() -> void:
	_order("revive", [])


## Sends a message, which the player's game gets in [signal TickhallClient.message]. Messages
## arrive once each, in order. One for a player who has left is dropped.
func send(message_name: String, value: Variant = null) -> void:
	var bytes := _runtime.values.of_message(message_name, value)
	if is_present and not bytes.is_empty():
		_runtime.journal.tell("send", [_id, message_name, bytes])


## Sends [param value] from this player to any character, online or not, by its id or its name. Take what it holds from
## the player in the same function, and both are stored together. It arrives in [method TickhallRoom._on_delivery].
## If it cannot be delivered, it comes back to this player. A value over 16 KiB is a script error.
func deliver(to: Variant, value: Dictionary) -> void:
	if not _may("deliver"):
		return
	if self in TickhallRoom.this_room.players:
		TickhallRoom.this_room.records._feature.deliver(_id, to, value)
	else:
		_runtime.journal.complain("%s has not joined yet, and so cannot send a delivery. Send it in _on_join." % name)


## Offers again the deliveries that [method TickhallRoom._on_delivery] left, as after the player has made room in their bag.
func check_deliveries() -> void:
	_order("check_deliveries", [])


## Sets a property that all who see the player find in [member TickhallEntity.props].
## It is not saved. A [param value] of null removes it.
func set_property(property: String, value: Variant) -> void:
	_set_property(property, value, false)


## Like [method set_property], but only this player's game gets it.
func set_private_property(property: String, value: Variant) -> void:
	_set_property(property, value, true)


## Returns a property, whichever rules set it, or null.
func get_property(property: String) -> Variant:
	if property in _unsent:
		return null if _unsent[property].is_empty() else bytes_to_var(_unsent[property])
	return _runtime.bridge.ask("property", [_id, property])


## Plays an event on the player, for all who see them: see [signal TickhallEntity.event]. A game that
## is far behind misses it, so use it for effects. Without [param to_self], this player does not get it.
func emit_event(event_name: String, value: Variant = null, to_self: bool = true) -> void:
	var bytes := _runtime.values.of_entity("event", event_name, value)
	if not bytes.is_empty():
		_order("emit", [event_name, bytes, to_self])


## Returns whether the player's game has [param node] in view.
func sees(node: Node) -> bool:
	return is_present and _runtime.bridge.ask("sees", [_id, _runtime.entities.id_of(node)])


## Sends the player to a room of another [param level], at the spawn point of that name or at any.
## If no room can be had, they stay and get a [signal TickhallClient.notice]. With
## [param keep_private], the players of a private room all arrive in one private room,
## and those of a keyed room in the room of the same key.
func go_to(level: String, spawn: String = "", keep_private: bool = false) -> void:
	_order("go_to", [level, spawn, keep_private])


## Like [method go_to], but to the one room of that level and [param key]. If that room's rules
## refuse the player, their game is left in no room.
func go_to_key(level: String, key: String, spawn: String = "") -> void:
	if key.is_empty():
		_runtime.journal.complain("The key for a room of %s is empty. Give one, or use go_to()." % level)
	else:
		_order("go_to_key", [level, key, spawn])


## Saves and removes the player at the end of this tick. They get the code [code]"kicked"[/code].
func kick(message: String = "") -> void:
	if is_present:
		_order("kick", [message])


## Moves the player at once to a global position: a [Vector2], or in 3D a [Vector3].
func teleport(position: Variant) -> void:
	if _runtime.values.check_vector(position):
		_order("teleport", [position])


## Moves the player to the spawn point or marker of this name, or to the next spawn point in turn.
func respawn(spawn: String = "") -> void:
	_order("respawn", [spawn])


## Adds to the player's velocity, as a blow or a blast does.
func push(velocity: Variant) -> void:
	if _runtime.values.check_vector(velocity):
		_order("push", [velocity])


## Sets how fast the player moves, in pixels or metres a second. In a
## [code]reported[/code] level, the most that they may report changes in proportion.
func set_speed(speed: float) -> void:
	_order("set_speed", [speed])


## Sets how fast the player leaves the ground, in a [code]platformer[/code] level.
func set_jump_speed(speed: float) -> void:
	_order("set_jump_speed", [speed])


## Stops the player from moving, or lets them again.
func set_frozen(frozen: bool) -> void:
	_order("set_frozen", [frozen])


func _to_string() -> String:
	return "<player %s>" % name


func _order(order: String, args: Array) -> void:
	if _may(order):
		_runtime.journal.tell(order, [_id] + args)


func _may(action: String) -> bool:
	if not is_present:
		_runtime.journal.complain("%s has left, so %s cannot be done. Check is_present after an await." % [name, action])
	return is_present


func _set_property(property: String, value: Variant, is_private: bool) -> void:
	var bytes := _runtime.values.of_entity("property", property, value)
	if bytes.is_empty() or not _may("set_property"):
		return
	var before := _unsent.duplicate()
	_runtime.journal.on_undo(func() -> void: _unsent.assign(before))
	_runtime.journal.on_commit(func() -> void: _unsent.clear())
	_unsent[property] = PackedByteArray() if typeof(value) == TYPE_NIL else bytes
	_order("set_property", [property, _unsent[property], is_private])
