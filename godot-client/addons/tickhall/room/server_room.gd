class_name TickhallServerRoom
extends RefCounted
## The room that this Godot runs on the server. Get it from [member TickhallRoom.this_room].
##
## [codeblock]
## extends TickhallRoom
##
## func _on_join(_player: TickhallPlayer) -> void:
##     this_room.is_locked = players.size() >= 2
## [/codeblock]

const _Arguments := preload("../account/arguments.gd")
const _Runtime := preload("runtime.gd")

## The room's id, as the list of open rooms shows it. Read only.
var id: String
## The short code by which players enter the room, or empty. Read only.
var code: String
## The key by which players reach this room, or empty. Any client can ask for any key, so refuse
## visitors in [method TickhallRoom._on_admit]. Read only.
var key: String
## The name of the room's level. Read only.
var level: String
## The most players that the room takes. Read only.
var capacity: int
## The same as [member TickhallRoom.players], for other scripts. Read only.
var players: Array[TickhallPlayer] = []
## The same as [member TickhallRoom.records], for other scripts. Read only.
var records: TickhallRecords = TickhallRecords.new()
## The room's settings if no client can have forged them: those that rules gave to [method go_together],
## or the matchmaker's. It is empty in a room that a client made. Numbers are floats. Read only.
var trusted_settings: Dictionary

## What you keep about this room, as [member TickhallPlayer.save] is about a player, and stored together
## with those. It is there again when a room of the same level and [member key] opens. In a room
## with no key, it is gone when the room closes.
var save: Dictionary:
	get:
		return _runtime.saves.use(_runtime.saves.of_room)
	set(value):
		var live := _runtime.saves.use(_runtime.saves.of_room)
		if not is_same(live, value):
			live.assign(value)
## Whether the room is closed to new players.
var is_locked: bool:
	get:
		return _is_locked
	set(value):
		_switch(&"_is_locked", "set_locked", value)
## Whether the room is a match. Nobody's place or health is saved in one, and a stopping server lets it finish.
var is_match: bool:
	get:
		return _is_match
	set(value):
		_switch(&"_is_match", "set_match", value)
## Whether matchmaking made the room. A result changes no rating in any other. Read only.
var is_rated: bool:
	get:
		return _runtime.opening.is_rated
## Whether [method TickhallRoom._on_match_start] has been called. Read only.
var has_match_started := false
## Whether matchmaking fills the free seats of the room's teams. It stays false in a room that matchmaking did not make.
var find_replacements: bool:
	get:
		return _runtime.bridge.ask("finds_replacements", []) == true
	set(value):
		_runtime.journal.ask("set_find_replacements", [value])
## How many teams the level's [TickhallMatch] has, or zero. Read only.
var team_count: int:
	get:
		return _runtime.opening.teams

var _runtime: _Runtime
@warning_ignore("unused_private_class_variable")
var _settings: Dictionary
var _micros: int
var _is_locked := false
var _is_match := false


## Returns the time of this tick, in seconds since the Unix epoch. Players' games share this
## clock: see [method TickhallClock.now].
func now() -> float:
	return _micros / 1e6


## Ends the room after this tick. Its players are saved, and get the code [code]"room_closed"[/code].
func close(message: String = "") -> void:
	_runtime.journal.tell("close", [message])


## Sends some players to one fresh room of a level, as [method TickhallPlayer.go_to] sends one. That room gets
## [param settings] as its [member trusted_settings]. They travel as JSON, and its players see them.
func go_together(group: Array[TickhallPlayer], to_level: String, spawn: String = "", settings: Dictionary = {}) -> void:
	var problem: String = _Arguments.fault_in(settings, "settings")
	if not problem.is_empty():
		_runtime.journal.complain(problem)
		return
	var ids: Array[int] = []
	for player in group:
		if player._may("go_together"):
			ids.append(player._id)
	_runtime.journal.tell("go_together", [ids, to_level, spawn, JSON.stringify(settings, "", true, true)])


## Returns the players of a team who are in the room. The first team is 1.
func players_of_team(team: int) -> Array[TickhallPlayer]:
	return players.filter(func(player: TickhallPlayer) -> bool: return player.team == team)


## Takes a result, as a score for each team in order. The highest score wins, and equal scores draw. It counts
## for all who played since the match started, also if they have left. It turns [member find_replacements] off.
func update_ratings(scores: Array) -> void:
	if scores.all(func(score: Variant) -> bool: return score is int or score is float):
		_runtime.journal.ask("update_ratings", [scores.map(func(score: float) -> float: return score)])
	else:
		_runtime.journal.complain("update_ratings takes a number for each team, such as [3, 1].")


## Stores every player's save, and the room's own, at the end of this tick, and waits until the database has them.
## Saves are stored by themselves too, so use it only before you confirm something costly.
func store_saves() -> TickhallResult:
	return await _runtime.calls.wait_for("store_saves", [])


## Returns a leaderboard's present period, or with [param periods_ago] of 1 the one before, and so on.
## It sees the scores that this room has submitted.
func leaderboard(board: String, periods_ago: int = 0) -> TickhallLeaderboard:
	return TickhallLeaderboard._reading(board, periods_ago, Callable(_runtime.features["boards.gd"], &"read"))


## Takes health from a player's body or another entity, or gives it if [param amount] is negative.
## It does nothing to a node that is dead or has no health. [param by] is the node that did it.
func hurt(target: Node, amount: int, by: Node = null) -> void:
	_runtime.journal.ask("hurt", [_runtime.entities.id_of(target), amount, _runtime.entities.id_of(by)])


## Plays an event on a player's body or another entity, only for those of [param group] who see it.
## Use it when the [param value] tells of something that not all may know. See [signal TickhallEntity.event].
func emit_event_to(group: Array[TickhallPlayer], node: Node, event_name: String, value: Variant = null) -> void:
	var bytes := _runtime.values.of_entity("event", event_name, value)
	var ids := group.map(func(player: TickhallPlayer) -> int: return player._id)
	if not bytes.is_empty():
		_runtime.journal.tell("emit_to", [_runtime.entities.id_of(node), event_name, bytes, ids])


## Returns an entity's health, which is zero if it is dead or has none.
func health_of(node: Node) -> int:
	return _runtime.bridge.ask_int("health", [_runtime.entities.id_of(node)])


## Sets the most health that an entity can have. One that had none starts at full health.
func set_max_health(node: Node, most: int) -> void:
	_runtime.journal.ask("set_max_health", [_runtime.entities.id_of(node), most])


## Leaves loot on the ground, which adds to a [param stat] of whoever gets there first.
## [param kind] picks its scene in [member TickhallWorld.scenes].
func drop(kind: String, position: Variant, stat: String, amount: int) -> void:
	if _runtime.values.check_name(kind) and _runtime.values.check_vector(position):
		_runtime.journal.tell("drop", [kind, position, stat, amount])


## Opens or shuts a door, whoever has its key.
func set_door_open(door: Node, is_open: bool) -> void:
	_runtime.journal.tell("set_door_open", [_id_in_level(door), is_open])


## Makes a wall solid or not, 200 ms from now. The delay lets players' games predict it.
func set_wall_solid(wall: Node, is_solid: bool) -> void:
	_runtime.journal.tell("set_wall", [_id_in_level(wall), is_solid])


## Returns whether a wall or a door is solid now.
func is_wall_solid(wall: Node) -> bool:
	return _runtime.bridge.ask("wall_is_solid", [_id_in_level(wall)]) == true


## Starts a lift or a trap from the beginning of its path.
func start_path(mover: Node) -> void:
	_runtime.journal.tell("start_path", [_id_in_level(mover)])


## Halts a lift or a trap where it is. A halted trap touches nobody.
func stop_path(mover: Node) -> void:
	_runtime.journal.tell("stop_path", [_id_in_level(mover)])


func _broadcast(message_name: String, value: Variant) -> void:
	var bytes := _runtime.values.of_message(message_name, value)
	if not bytes.is_empty():
		_runtime.journal.tell("broadcast", [message_name, bytes])


func _switch(variable: StringName, order: String, value: bool) -> void:
	_runtime.journal.on_undo(set.bind(variable, get(variable)))
	_runtime.journal.tell(order, [value])
	set(variable, value)


func _id_in_level(node: Node) -> String:
	if node == null:
		_runtime.journal.complain("The node is null. Pass a node of the level, such as $Door.")
		return ""
	return TickhallLevel.id_of(node, _runtime.level)
