extends RefCounted
## Brings players into the room and takes them out, with the hooks of their stay.

const _Runtime := preload("runtime.gd")
const _Save := preload("save.gd")

const _UNREADABLE := {
	"code": "save_unreadable",
	"message": "your save cannot be read by this server, and was left as it is; tell the game's operator",
}

var _runtime: _Runtime
# The _on_close hooks that have not ended.
var _closing: Array[Callable] = []


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	runtime.bridge.serve("admit", _admit)
	runtime.bridge.serve("join", _join)
	runtime.bridge.serve("regroup", _regroup)
	runtime.bridge.serve("leave", _leave)
	runtime.bridge.serve("turn_away", _remove)
	runtime.bridge.serve("save", _save_all)
	runtime.bridge.serve("share_save", func(id: int) -> void: runtime.seated[id]._save.is_shared = true)
	runtime.bridge.serve("close", _close)
	runtime.bridge.serve("is_closing", func() -> bool: return not _closing.is_empty())
	runtime.bridge.serve("notify", func(hook: String, id: int, args: Array) -> void: runtime.hooks.notify(hook, [runtime.seated[id]] + args))
	runtime.bridge.serve("notify_each", _notify_each)
	runtime.bridge.serve("consult", func(hook: String, id: int, args: Array) -> Dictionary: return runtime.hooks.consult(hook, [runtime.seated[id]] + args))


# Each list of arguments begins with a player's id.
func _notify_each(hook: String, lists: Array) -> void:
	for args: Array in lists:
		_runtime.hooks.notify(hook, [_runtime.seated[args[0]]] + args.slice(1))


func _admit(id: int, details: Dictionary, lent: Dictionary) -> Dictionary:
	var player := TickhallPlayer.new()
	for key: String in details:
		player.set(key, details[key])
	var reserved: Array = _runtime.opening.reserved_parts
	player._runtime = _runtime
	player._id = id
	player._save = _Save.new(id, player.name, lent, reserved, _runtime.journal, _runtime.bridge)
	player._save.player = weakref(player)
	_runtime.seated[id] = player
	var version: int = lent.version
	return _runtime.hooks.consult("_on_admit", [player]) if _upgrade(player, version) else _UNREADABLE


func _upgrade(player: TickhallPlayer, stored: int) -> bool:
	var version := -1
	for room in _runtime.hooks.rooms:
		if is_instance_valid(room):
			version = maxi(version, room.save_version)
	if version == stored or version < 0:
		return true
	if version < stored:
		push_error("The save of account %d has version %d, and the level %s knows only %d. Give its TickhallRoom the Save Version of your other levels, or run the newer game."
				% [player.account, stored, _runtime.opening.level, version])
		return false
	# In one stretch, the save stays watched, and counts only together with its version.
	_runtime.journal.begin()
	for code in _runtime.hooks.named("_upgrade_save"):
		if not player.save.is_empty() and not _runtime.calls.consult(code, [player.save, stored]).ok:
			_runtime.journal.fail()
			break
	_runtime.journal.tell("save_version", [player._id, var_to_bytes(version)])
	return _runtime.journal.end()


func _join(id: int, position: Variant) -> void:
	var player := _runtime.seated[id]
	_list(TickhallRoom.this_room.players + [player])
	_runtime.journal.begin()
	_runtime.player_joining.emit(player, position)
	_runtime.journal.end()
	_runtime.hooks.notify("_on_join", [player])


func _regroup(id: int, details: Dictionary) -> void:
	var player := _runtime.seated[id]
	for key: String in details:
		player.set(key, details[key])
	_runtime.hooks.notify("_on_groups_changed", [player])


func _leave(id: int) -> void:
	var player := _runtime.seated[id]
	_runtime.hooks.notify("_on_leave", [player])
	_runtime.hooks.notify("_on_save", [player])
	_runtime.saves.watch(player._save)
	_runtime.journal.settle()
	var stats: Variant = _runtime.bridge.ask("last_stats", [id])
	if stats is Dictionary:
		player._last_stats = stats
	_remove(id)


func _remove(id: int) -> void:
	var player := _runtime.seated[id]
	_runtime.seated.erase(id)
	_runtime.saves.depart(player._save)
	_list(TickhallRoom.this_room.players.filter(func(other: TickhallPlayer) -> bool: return other != player))
	_runtime.journal.begin()
	_runtime.player_left.emit(player)
	_runtime.journal.end()


func _save_all() -> void:
	for player in TickhallRoom.this_room.players:
		_runtime.hooks.notify("_on_save", [player])
	_runtime.saves.flush_all()
	_runtime.journal.settle()


func _close() -> void:
	for code in _runtime.hooks.named("_on_close"):
		var end := func(_outcome: Variant) -> void: _closing.erase(code)
		_closing.append(code)
		_runtime.calls.run(code, [], end, end)


# A new Array each time, so a loop that awaits goes on over the one that it began with.
func _list(players: Array) -> void:
	var listed: Array[TickhallPlayer] = []
	listed.assign(players)
	listed.make_read_only()
	TickhallRoom.this_room.players = listed
