extends "../bridge.gd"
## Plays the server's part for a TickhallTestRoom. A method named _serve_NAME takes the runtime's message NAME.

## A tick has ended. The runtime is between two turns, as it is when the real server calls it.
signal ticked

const _Boards := preload("boards.gd")
const _Body := preload("../../export/body.gd")
const _Deliveries := preload("deliveries.gd")
const _Records := preload("records.gd")
const _Runtime := preload("../runtime.gd")
const _Guilds := preload("guilds.gd")
const _Stats := preload("stats.gd")
const _Teams := preload("teams.gd")
const _Ties := preload("ties.gd")
const _Values := preload("../values.gd")

const _SERVER_META := &"tickhall_server"
const _PREFIX := "_serve_"
const _TICK_MICROS := 50_000
# The server's defaults.
const _MAX_SAVE := 255 * 1024
const _MAX_MESSAGE := 4 * 1024 * 1024

var runtime: _Runtime
## By entity id. Those who have left stay here.
var seats: Dictionary[int, _Seat] = {}
## The id of each character, by its name.
var characters: Dictionary[String, int] = {}
var guilds := _Guilds.new()
## By account.
var muted: Dictionary[int, bool] = {}
var reported_lines: Array[Dictionary] = []
var stats := _Stats.new()
var boards := _Boards.new()
var ties := _Ties.new()
## The parts of the room's own save.
var room_parts := {}
var teams := _Teams.new()

# 2030-01-01, as in a Go test.
var _micros := 1_893_456_000_000_000
var _last_id := 0
var _handled: Dictionary[String, bool] = {}
var _pending: Array[_Pending] = []
var _undos: Dictionary[int, Callable] = {}
var _at_end_of_tick: Array[Callable] = []
var _records := _Records.new()
var _deliveries := _Deliveries.new()
var _is_locked := false
# The player who owns each synced node, or zero.
var _owners: Dictionary[int, int] = {}
## The account of each character that is not its first.
var _accounts: Dictionary[int, int] = {}
var _scene_before: Node


static func result_of(failure: Variant, value: Variant) -> TickhallResult:
	var details: Dictionary = failure
	return TickhallResult.success(value) if details.is_empty() else TickhallResult.failure(str(details.code), str(details.message))


func open(scene: String, settings: Dictionary, options: Dictionary) -> void:
	assert(TickhallRoom.this_room == null, "A TickhallTestRoom is still open. Call close() on it first.")
	var tree: SceneTree = Engine.get_main_loop()
	var packed: PackedScene = load(scene)
	_scene_before = tree.current_scene
	Engine.set_meta(_SERVER_META, true)
	runtime = _Runtime.new()
	tree.root.add_child(runtime)
	runtime.attach(self, packed)
	var probe := packed.instantiate()
	var details := _describe(probe)
	details.merge(teams.open(probe, scene.get_file().get_basename()), true)
	probe.free()
	details.merge(_describe_room(settings, options))
	call_runtime("time", [_micros])
	call_runtime("open", [details.merged({"level": scene.get_file().get_basename(), "settings": JSON.parse_string(JSON.stringify(settings))})])


func close() -> void:
	if runtime != null and runtime.is_inside_tree():
		_end(TickhallResult.failure("room_closed", "the test closed the room"))
		discard()


## Frees the room with no more hooks.
func discard() -> void:
	if not is_instance_valid(runtime) or not runtime.is_inside_tree():
		return
	var tree := runtime.get_tree()
	for node: Node in [runtime, runtime.level] if is_instance_valid(runtime.level) else [runtime]:
		if node.is_inside_tree():
			tree.root.remove_child(node)
		node.queue_free()
	tree.current_scene = _scene_before if is_instance_valid(_scene_before) else null
	Engine.remove_meta(_SERVER_META)


## Lets go of the players and the runtime's features, which hold this bridge in turn.
func forget() -> void:
	seats.clear()
	_deliveries = null
	_handlers.clear()
	_pending.clear()
	_at_end_of_tick.clear()
	_undos.clear()


func call_runtime(name: String, args: Array) -> Variant:
	return _handlers[name].callv(args)


func tell(name: String, args: Array) -> void:
	if has_method(_PREFIX + name):
		callv(_PREFIX + name, args)


func ask(name: String, args: Array) -> Variant:
	asked += 1
	if not has_method(_PREFIX + name):
		refused.emit("%s needs a real server, so a TickhallTestRoom cannot do it." % name)
		return null
	nesting += 1
	var answer: Variant = callv(_PREFIX + name, args)
	nesting -= 1
	return answer


func wait_for_turn() -> void:
	var due := _at_end_of_tick
	_at_end_of_tick = []
	for work in due:
		work.call()
	_deliveries.hand_out(func(id: int, details: Dictionary) -> bool: return call_runtime("delivery", [id, details]))
	_micros += _TICK_MICROS
	call_runtime("time", [_micros])
	feed_boards()
	for id: int in stats.due_to_revive(_micros):
		_serve_revive(id)
	if teams.advance(_micros):
		call_runtime("match_start", [])
	_start_requests()
	ticked.emit()


func feed_boards() -> void:
	for player in TickhallRoom.this_room.players:
		boards.feed(player, _micros)


func end_period(board: String) -> TickhallResult:
	feed_boards()
	var ended := boards.end_period(board, _micros)
	if ended.is_empty():
		return TickhallResult.failure("bad_request", 'this level has no TickhallBoard "%s" that resets' % board)
	if ended.size > 0 and not call_runtime("period_end", [board, ended]):
		return TickhallResult.failure("script_error", "_on_period_end hit an error, so what it did was undone")
	return TickhallResult.success()


func read_board(query: Dictionary) -> TickhallResult:
	feed_boards()
	return boards.read(query, _micros)


func new_id() -> int:
	_last_id += 1
	return _last_id


## A new name gets an account, whose id its first character has.
func character_named(player_name: String) -> int:
	return characters.get_or_add(player_name, characters.size() + 1)


func account_named(player_name: String) -> int:
	var character := character_named(player_name)
	return _accounts.get(character, character)


func accounts_named(names: PackedStringArray) -> Array[int]:
	var accounts: Array[int] = []
	for player_name in names:
		accounts.append(account_named(player_name))
	return accounts


## Tells the rules of the ties of those who are in the room.
func regroup(names: PackedStringArray) -> void:
	var accounts := accounts_named(names)
	for player: TickhallPlayer in runtime.seated.values():
		if player.account in accounts:
			call_runtime("regroup", [player._id, ties.of(player.account)])


func add_character(account_name: String, character_name: String) -> void:
	var known := character_named(account_name)
	if characters.has(character_name):
		push_error('The name "%s" is taken. Give each character its own.' % character_name)
	else:
		_accounts[character_named(character_name)] = _accounts.get(known, known)


func join(player_name: String, save: Dictionary, save_version: int) -> TickhallPlayer:
	var id := new_id()
	var seat := _seat_for(player_name, save, save_version)
	seats[id] = seat
	var details := {"account": seat.account, "character": seat.character, "name": player_name}
	details.merge(guilds.of(player_name))
	details.team = teams.team_for(player_name)
	var lent := {"parts": seat.parts.duplicate(), "version": seat.version, "limit": _MAX_SAVE, "is_shared": false}
	stats.seat(id, seat.numbers)
	teams.names[id] = player_name
	details.merge(ties.of(seat.account))
	var admitted := result_of(call_runtime("admit", [id, details, lent]), null)
	seat.player = runtime.seated[id]
	seat.goodbye = TickhallResult.failure("room_locked", "the room is locked") if _is_locked else admitted
	if not seat.goodbye.ok:
		call_runtime("turn_away", [id])
		return seat.player
	seat.was_admitted = true
	stats.start(id)
	_deliveries.start_over(seat.player)
	boards.feed(seat.player, _micros)
	teams.join(player_name, _micros)
	if seat.player.team > 0:
		seat.properties.team = seat.player.team
	call_runtime("join", [id, _spawn_point("")])
	call_runtime("notify", ["_on_loaded", id, []])
	return seat.player


func remove(player: TickhallPlayer, why: TickhallResult) -> void:
	if player.is_present:
		seats[player._id].goodbye = why
		call_runtime("leave", [player._id])
		boards.feed(player, _micros)
		stats.forget(player._id)
		teams.leave(player.name)
		for id in _owners:
			if _owners[id] == player._id:
				call_runtime("remove_body", [id])
		_start_requests()


func post(player: TickhallPlayer, name: String, value: Variant) -> _Pending:
	var pending := _Pending.new()
	pending.player = player
	pending.name = name
	var problem := _Values.problem_in(value)
	if not problem.is_empty():
		pending.result = TickhallResult.failure("bad_request", "%s: the value%s" % [name, problem])
	elif name not in _handled:
		pending.result = TickhallResult.failure("unknown_message",
				'this room has no handler for "%s"; add func _request_%s(player) to the level\'s TickhallRoom' % [name, name])
	else:
		pending.bytes = var_to_bytes(value)
		_pending.append(pending)
		_start_requests()
	return pending


# One player's requests of one name run one at a time.
func _start_requests() -> void:
	var busy: Dictionary[Array, bool] = {}
	for pending: _Pending in _pending.duplicate():
		var queue := [pending.player._id, pending.name]
		if not pending.player.is_present and pending.result == null:
			pending.result = seats[pending.player._id].goodbye
		if pending.result == null and not pending.is_started and queue not in busy:
			pending.is_started = true
			call_runtime("request", [pending.get_instance_id(), pending.name, pending.player._id, pending.bytes])
		if pending.result == null:
			busy[queue] = true
		else:
			_pending.erase(pending)


func _describe(root: Node) -> Dictionary:
	var details := {
		"id": "test", "code": "", "capacity": 100, "is_match": false, "mode": "reported", "scripts": [],
		"dimensions": 3 if root is Node3D else 2, "max_message": _MAX_MESSAGE, "reserved_parts": ["stats", "place", "cooldowns", "pickups"],
	}
	if root is Node3D:
		details.merge({"body_size": Vector3(1, 2, 1), "body_offset": Vector3.ZERO})
	else:
		var body := _Body.new(root, false)
		details.merge({"body_size": body.size, "body_offset": body.offset})
	for node: Node in [root] + root.find_children("*", "", true, false):
		if node is TickhallLevel:
			details.merge({"capacity": node.get(&"capacity"), "mode": node.get(&"mode")}, true)
		elif node is TickhallBoard:
			boards.declare(node as TickhallBoard)
		elif node is TickhallRules:
			details.is_match = node.get(&"is_match")
			stats.follow(node as TickhallRules)
	return details


func _describe_room(settings: Dictionary, options: Dictionary) -> Dictionary:
	for option: Variant in options:
		assert(option in ["key", "save", "trusted"], 'A TickhallTestRoom has no option "%s". It takes key, save and trusted.' % option)
	var save: Dictionary = options.get("save", {})
	for key: Variant in save:
		room_parts[str(key)] = var_to_bytes(save[key])
	return {
		"key": str(options.get("key", "")), "reserved_room_parts": ["@doors", "@pickups"],
		"save": {"parts": room_parts.duplicate(), "limit": _MAX_SAVE, "is_shared": false},
		"trusted_settings": JSON.parse_string(JSON.stringify(settings)) if options.get("trusted", false) else {},
	}


func _seat_for(player_name: String, save: Dictionary, save_version: int) -> _Seat:
	var seat := _Seat.new()
	seat.character = character_named(player_name)
	seat.account = account_named(player_name)
	for room in runtime.hooks.rooms:
		seat.version = maxi(seat.version, room.save_version)
	for earlier: _Seat in seats.values():
		if earlier.account == seat.account and earlier.character != seat.character:
			remove(earlier.player, TickhallResult.failure("character_changed", "this account now plays as " + player_name))
		elif earlier.character == seat.character:
			remove(earlier.player, TickhallResult.failure("logged_in_elsewhere", "the player joined again"))
			if earlier.was_admitted:
				seat.parts = earlier.parts.duplicate()
				seat.numbers = earlier.numbers.duplicate()
	if not save.is_empty():
		seat.parts = {}
		for key: Variant in save:
			seat.parts[str(key)] = var_to_bytes(save[key])
	if save_version >= 0:
		seat.version = save_version
	return seat


func _spawn_point(spawn: String) -> Variant:
	for node in runtime.level.find_children("*", "", true, false):
		var is_start := node is TickhallSpawn2D or node is TickhallSpawn3D or node.name.to_lower().contains("spawn")
		if (node is Marker2D or node is Marker3D) and (is_start if spawn.is_empty() else node.name == spawn):
			return node.get(&"global_position")
	if runtime.opening.dimensions == 3:
		return Vector3.ZERO
	return Vector2.ZERO


func _end(why: TickhallResult) -> void:
	if _handlers.has("close"):
		call_runtime("close", [])
		_handlers.erase("close")
	for player in TickhallRoom.this_room.players:
		remove(player, why)
	call_runtime("save", [])


func _remove_later(id: int, why: TickhallResult) -> void:
	_at_end_of_tick.append(remove.bind(seats[id].player, why))


func _serve_undo(number: int) -> void:
	if number in _undos:
		_undos[number].call()


func _serve_handle(name: String) -> void:
	_handled[name] = true


func _serve_reply(number: int, failure: Dictionary, bytes: PackedByteArray) -> void:
	var pending: _Pending = instance_from_id(number)
	if pending != null and pending.result == null:
		pending.result = result_of(failure, null if bytes.is_empty() else bytes_to_var(bytes))


func _serve_save_part(id: int, key: String, bytes: PackedByteArray) -> void:
	var parts := room_parts if id == 0 else seats[id].parts
	if bytes.is_empty():
		parts.erase(key)
	else:
		parts[key] = bytes


func _serve_store_saves(ticket: int) -> void:
	_at_end_of_tick.append(call_runtime.bind("save", []))
	_at_end_of_tick.append(call_runtime.bind("resume", [ticket, {}, null]))


# At the end of the tick, it resumes a script with the failure and the value that the work gives.
func _answer_later(ticket: int, work: Callable) -> void:
	_at_end_of_tick.append(func() -> void:
		var answer: Array = work.call()
		call_runtime("resume", [ticket] + answer)
	)


func _serve_read_record(ticket: int, key: String) -> void:
	_answer_later(ticket, _records.read.bind(key))


func _serve_list_records(ticket: int, prefix: String, after: String, limit: int) -> void:
	_answer_later(ticket, _records.list.bind(prefix, after, limit))


func _serve_update_records(ticket: int, number: int, keys: PackedStringArray, make_public: bool) -> void:
	var change := func(values: Array) -> Dictionary: return call_runtime("change_records", [number, values])
	_answer_later(ticket, _records.update.bind(keys, change, make_public))


func _serve_delete_record(ticket: int, key: String) -> void:
	_answer_later(ticket, _records.delete.bind(key))


func _serve_set_record_public(ticket: int, key: String, is_public: bool) -> void:
	_answer_later(ticket, _records.set_public.bind(key, is_public))


func _serve_add_to_counter(key: String, amount: int) -> void:
	_records.counters[key] = _records.counters.get(key, 0) + amount


func _serve_read_counter(ticket: int, key: String) -> void:
	_answer_later(ticket, _records.count.bind(key))


func _serve_deliver(sender: int, to: int, to_name: String, bytes: PackedByteArray) -> void:
	_deliveries.send(seats[sender].player if sender != 0 else null, to, to_name, bytes, _micros / 1e6)


func _serve_check_deliveries(id: int) -> void:
	_at_end_of_tick.append(_deliveries.start_over.bind(seats[id].player))


func _serve_send(id: int, name: String, bytes: PackedByteArray) -> void:
	var received: Array = seats[id].messages.get_or_add(name, [])
	received.append(bytes_to_var(bytes))


func _serve_broadcast(name: String, bytes: PackedByteArray) -> void:
	for player in TickhallRoom.this_room.players:
		_serve_send(player._id, name, bytes)


func _serve_set_property(id: int, name: String, bytes: PackedByteArray, _is_private: bool) -> void:
	seats[id].properties[name] = null if bytes.is_empty() else bytes_to_var(bytes)


func _serve_property(id: int, name: String) -> Variant:
	return seats[id].properties.get(name, stats.property(id, name))


func _serve_go_to(id: int, level: String, spawn: String, _keep_private: bool) -> void:
	_move(id, {"level": level, "spawn": spawn})


func _serve_go_to_key(id: int, level: String, key: String, spawn: String) -> void:
	_move(id, {"level": level, "spawn": spawn, "key": key})


func _serve_go_together(ids: Array[int], level: String, spawn: String, settings: String) -> void:
	for id in ids:
		_move(id, {"level": level, "spawn": spawn}.merged({} if settings == "{}" else {"settings": JSON.parse_string(settings)}))


func _move(id: int, to: Dictionary) -> void:
	var moved := TickhallResult.failure("moved", "you moved to %s" % to.level)
	moved.value = to
	_remove_later(id, moved)


func _serve_kick(id: int, message: String) -> void:
	_remove_later(id, TickhallResult.failure("kicked", message))


func _serve_close(message: String) -> void:
	_at_end_of_tick.append(_end.bind(TickhallResult.failure("room_closed", message)))


func _serve_set_locked(is_locked: bool) -> void:
	_is_locked = is_locked


func _serve_update_ratings(scores: Array) -> void:
	_undos[asked] = teams.checkpoint()
	var problem := teams.rate(scores)
	if not problem.is_empty():
		refused.emit(problem)


func _serve_set_find_replacements(find: bool) -> void:
	_undos[asked] = teams.checkpoint()
	teams.finds_replacements = find


func _serve_finds_replacements() -> bool:
	return teams.finds_replacements


func _serve_rating(id: int) -> float:
	return teams.rating_of(teams.names[id])[0]


func _serve_set_rating(id: int, name: String, value: float) -> void:
	teams.set_rating(teams.names[id], name, value)


func _serve_teleport(id: int, position: Variant) -> void:
	if seats[id].player.body != null:
		seats[id].player.body.set(&"global_position", position)


func _serve_respawn(id: int, spawn: String) -> void:
	_serve_teleport(id, _spawn_point(spawn))


func _serve_revive(id: int) -> void:
	stats.revive(id, func() -> void:
		_serve_respawn(id, "")
		call_runtime("notify", ["_on_revive", id, []]))


func _serve_submit_score(id: int, board: String, score: int) -> void:
	boards.submit(board, seats[id].player, score, _micros)


func _serve_leaderboard(ticket: int, query: Dictionary) -> void:
	var read := read_board(query)
	_at_end_of_tick.append(call_runtime.bind("resume", [ticket, {} if read.ok else {"code": read.code, "message": read.message}, read.value]))


func _serve_mute_message(id: int) -> String:
	return "you are muted" if muted.get(seats[id].account, false) else ""


func _serve_report_line(_id: int, account: int, sender_name: String, channel: String, text: String, reason: String) -> void:
	reported_lines.append({"account": account, "name": sender_name, "channel": channel, "text": text, "reason": reason})


func _serve_latency(_id: int) -> float:
	return 0.0


func _serve_sees(_id: int, seen: int) -> bool:
	return seen != 0


func _serve_stat(id: int, name: String) -> int:
	return stats.stat(id, name)


func _serve_last_stats(id: int) -> Dictionary:
	return seats[id].numbers.duplicate()


func _serve_health(id: int) -> int:
	return stats.stat(id, "health")


func _serve_add_stat(id: int, name: String, amount: int) -> bool:
	if name == "health":
		var before := _serve_health(id)
		_serve_hurt(id, -amount, 0)
		return _serve_health(id) != before
	_undos[asked] = stats.checkpoint(id)
	return stats.add(id, name, amount)


func _serve_set_max_health(id: int, most: int) -> void:
	_undos[asked] = stats.checkpoint(id)
	stats.set_max_health(id, most)


func _serve_hurt(id: int, amount: int, by: int) -> void:
	if _serve_health(id) == 0:
		return
	_undos[asked] = stats.checkpoint(id)
	var adjusted: int = call_runtime("hurting", [id, amount, by])
	var lost := mini(adjusted, _serve_health(id))
	var is_fatal := lost == _serve_health(id)
	stats.hurt(id, adjusted, _micros, _report_death.bind(id, lost, by))
	if lost > 0 and not is_fatal:
		call_runtime("sync_hurt", [id, lost, by])


func _report_death(id: int, lost: int, by: int) -> void:
	call_runtime("sync_hurt", [id, lost, by])
	call_runtime("died", [id, by])
	call_runtime("sync_died", [id, by])


func _serve_spawn(newcomers: Array[Dictionary]) -> Array[int]:
	var ids: Array[int] = []
	for newcomer in newcomers:
		ids.append(new_id())
		_owners[ids[-1]] = newcomer.owner
		for most: int in [newcomer.health, newcomer.max_health]:
			if most > 0:
				stats.set_max_health(ids[-1], most)
	return ids


func _serve_despawn(ids: PackedInt64Array) -> void:
	for id in ids:
		_owners.erase(id)
		stats.forget(id)


class _Seat:
	var player: TickhallPlayer
	var account: int
	var character: int
	var parts := {}
	var version := 0
	var numbers: Dictionary[String, int] = {}
	var properties := {}
	var messages := {}
	var was_admitted := false
	var goodbye: TickhallResult


class _Pending:
	var player: TickhallPlayer
	var name: String
	var bytes: PackedByteArray
	var is_started := false
	var result: TickhallResult
