@icon("room.svg")
class_name TickhallRoom
extends Node
## The rules of a level, which run on the server. Add one to the level's scene, and extend its script.
##
## [codeblock]
## extends TickhallRoom
##
## # Answers: await Tickhall.request("buy", "potion")
## func _request_buy(player: TickhallPlayer, item: String) -> Variant:
##     if not player.add_stat("gold", -5):
##         return fail("no_gold", "You cannot buy that.")
##     player.save.get_or_add("bag", []).append(item)
##     return player.save.bag
## [/codeblock]
## A client can call only the methods that start with [code]_request_[/code]. The value that
## it sends is checked against the parameter's type first. Such a method may [code]await[/code].
## [br][br]
## A script error undoes what that method or hook did to saves, stats, records, deliveries, messages and travel.
## The script never runs in a player's game. A level may have several, each for a part of its rules.

const _ClientSide := preload("client_side.gd")

## All else that a room can do: locking, closing, doors and damage. Any script on the server can
## reach it as [code]TickhallRoom.this_room[/code]. In a player's game it is null. Read only.
static var this_room: TickhallServerRoom

## The version of what your scripts keep in [member TickhallPlayer.save]. Raise it when that changes
## its shape, and write [method _upgrade_save]. Give every scripted level the same number.
@export_range(0, 100, 1, "or_greater") var save_version: int = 0

## Those in the room, in the order in which they joined. Read only.
var players: Array[TickhallPlayer]:
	get:
		return this_room.players
## What the rooms of all servers share, such as a guild's bank. Read only.
var records: TickhallRecords:
	get:
		return this_room.records
## What the room's maker passed to [method TickhallClient.join] as settings.
## They may come from a client, so check them, or use [member TickhallServerRoom.trusted_settings]. Numbers are floats.
var settings: Dictionary:
	get:
		return this_room._settings


## Returns whether this code runs on the server, and not in a player's game.
static func is_server() -> bool:
	return Engine.has_meta(&"tickhall_server")


## Returns a refusal, for a request or a hook to return. The player's game gets the [param code]
## and the [param message] in its result. It undoes nothing, so check first and change afterwards.
static func fail(code: String, message: String = "") -> TickhallResult:
	return TickhallResult.failure(code, message)


## Sends a message to every player in the room. They get it in [signal TickhallClient.message].
func broadcast(message_name: String, value: Variant = null) -> void:
	this_room._broadcast(message_name, value)


## Called before [param _player] joins, with their save loaded. Return [method fail] to turn
## them away, or null to let them in. It cannot await.
func _on_admit(_player: TickhallPlayer) -> Variant:
	return null


## Called when a player joins. Others do not see them until their scene has loaded.
func _on_join(_player: TickhallPlayer) -> void:
	pass


## Called when a player's scene has loaded, and others begin to see them.
func _on_loaded(_player: TickhallPlayer) -> void:
	pass


## Called once, in a level with a [TickhallMatch], when every player has arrived and is ready,
## or the time for that has run out.
func _on_match_start() -> void:
	pass


## Called when a player leaves for any reason, before their last save.
func _on_leave(_player: TickhallPlayer) -> void:
	pass


## Called just before a player's save is stored, to bring it up to date.
func _on_save(_player: TickhallPlayer) -> void:
	pass


## Called for each delivery that waits for a player, oldest first: soon after they join, and whenever one comes.
## Put its value into their save and return true, and it is taken exactly once. Return false to leave
## it for their next join, or for [method TickhallPlayer.check_deliveries]. It cannot await.
func _on_delivery(_player: TickhallPlayer, _delivery: TickhallDelivery) -> bool:
	return false


## Called when a player fell off the world, after they were put back at a spawn point.
func _on_fall(_player: TickhallPlayer) -> void:
	pass


## Called when a player's party, guild, friends or blocks change while they are in the room.
func _on_groups_changed(_player: TickhallPlayer) -> void:
	pass


## Called for each step of a player's movement, 60 times a second, with the global position where it ended and
## its time on the clock of [method TickhallServerRoom.now]. A body is only placed once a tick, so use this to time a finish line.
func _on_step(_player: TickhallPlayer, _position: Variant, _time: float) -> void:
	pass


## Called when the room closes, while its last players are still in it.
## If it awaits, the room waits for it, for up to five seconds by default.
func _on_close() -> void:
	pass


## Called once for each period of this level's [TickhallBoard] nodes that has ended, in one room of one server.
## Pay prizes here, with deliveries. [param _rows] and [param _period] are as [TickhallLeaderboard] gives them.
## After a script error it is called again later. It cannot await.
func _on_period_end(_board: String, _rows: Array[Dictionary], _period: Dictionary) -> void:
	pass


## Changes, in place, a save that was written under an older [member save_version].
## It is called before any other hook, and never for an empty save. It cannot await.
func _upgrade_save(_save: Dictionary, _from_version: int) -> void:
	pass


## Called for each chat line. Return the text to pass on, or [method fail] to stop it.
## The channel is [code]"room"[/code], [code]"nearby"[/code] or [code]"whisper"[/code]. It cannot await.
func _on_chat(_player: TickhallPlayer, text: String, _channel: String) -> Variant:
	return text


## Called before each blow. Return the damage to do, as armour would. A negative amount heals.
## [param _by] may be null. [method TickhallPlayer.of] tells whether a node is a player. It cannot await.
func _on_hurt(_target: Node, amount: int, _by: Node) -> int:
	return amount


## Called when the health of a player or another entity reaches zero. [param _killer] may be null.
func _on_death(_victim: Node, _killer: Node) -> void:
	pass


## Called when a player is back after a death, and after [method TickhallPlayer.revive]. To choose
## where they start, such as their team's base, call [method TickhallPlayer.respawn] here.
func _on_revive(_player: TickhallPlayer) -> void:
	pass


## Called after a player took a pickup or a drop.
func _on_pickup(_player: TickhallPlayer, _stat: String, _amount: int) -> void:
	pass


## Called before a player uses an ability, after every other check, so it is the place
## to charge mana. Return [method fail] to refuse, or null to allow. It cannot await.
func _on_ability(_player: TickhallPlayer, _ability: String) -> Variant:
	return null


## Called before a [TickhallDoor] opens for a player. Return [method fail] to
## keep it shut, or null to allow. It cannot await.
func _on_door(_player: TickhallPlayer, _door: Node) -> Variant:
	return null


## Called when a player walks into a portal. Return [method fail] to keep them
## here, or null to allow. It cannot await.
func _on_portal(_player: TickhallPlayer, _portal: Node) -> Variant:
	return null


func _notification(what: int) -> void:
	if (what == NOTIFICATION_PARENTED or what == NOTIFICATION_ENTER_TREE) and not Engine.is_editor_hint() and not is_server():
		_ClientSide.silence(self, TickhallRoom)
