extends RefCounted
## Follows the player's search on the server, whoever of the party began it, and enters the room that it finds.

signal changed
signal ended(result: TickhallResult)

const _Frames := preload("../frames.gd")
const _Retry := preload("../play/retry.gd")

## A push tells of each change. Asking now and then notices a server that is gone for good.
const _CHECK_SECONDS := 30.0
const _JOIN_TRIES := 5
const _TEAMS_SECONDS := 5.0

## The search that has not ended, or null.
var current: _Search

var _client: TickhallClient
# This game's own searches that the server has not confirmed, by id.
var _asking: Dictionary[String, _Search] = {}
var _last_ended := ""
# Whether a push has come since the last reading began.
var _has_news := false
var _loads_wanted := 0
var _loads_done := 0
var _last_load := TickhallResult.success()


func _init(client: TickhallClient) -> void:
	_client = client
	client._pushes.pushed.connect(_on_pushed)
	client._pushes.started.connect(_on_started)
	client._pushes.stopped.connect(_on_stopped)
	client.tree_exiting.connect(_on_exiting)


func find(level: String, properties: Dictionary) -> TickhallResult:
	var search := _Search.new(Crypto.new().generate_random_bytes(16).hex_encode())
	_asking[search.id] = search
	var asked: TickhallResult = await _client._pushes.request("find_match", {
		"id": search.id, "level": level, "properties": properties, "game_version": _client.game_version,
	})
	if asked.ok:
		await _load()
		asked = _last_load
	_asking.erase(search.id)
	if search != current and search.result == null:
		return TickhallResult.failure("cancelled", "A newer search took its place.") if asked.ok else asked
	while search.result == null:
		await _Frames.next()
	return search.result


func cancel() -> TickhallResult:
	while not _asking.is_empty() and not _client._pushes.is_closed:
		await _Frames.next()
	var search := current
	if search == null:
		return TickhallResult.success()
	var result: TickhallResult = await _client._pushes.request("cancel_search", {"id": search.id})
	if not result.ok:
		return result
	await _load()
	return TickhallResult.failure("match_found", "The match was found first.") if search.is_found else TickhallResult.success()


# Returns once a reading that began after this call has been applied. Only one is under way, so none overtakes another.
func _load() -> void:
	_loads_wanted += 1
	var mine := _loads_wanted
	if mine == _loads_done + 1:
		while _loads_done < _loads_wanted:
			var covered := _loads_wanted
			var is_news := _has_news
			_has_news = false
			_last_load = await _client._pushes.request("search", {})
			if _last_load.ok:
				var state: Dictionary = _last_load.value
				_apply(state, is_news)
			else:
				_abandon(_last_load)
			_loads_done = covered
	# A closing game wakes each wait only once, and perhaps this one before the reading.
	while _loads_done < mine and not _client._pushes.is_closed:
		await _Frames.next()


func _apply(state: Dictionary, is_news: bool) -> void:
	var id: String = state.get("id", "")
	if current != null and current.id != id:
		_abandon(TickhallResult.failure("cancelled", "A newer search took its place.") if id != "" else
				TickhallResult.failure("search_ended", "The server no longer knows the search. Search again."))
	if id == "" or id == _last_ended or (current != null and current.id == id and current.is_found):
		return
	if current == null or current.id != id:
		# A search that ended before this game heard of it belongs to an earlier run.
		if not (is_news or id in _asking or state.get("is_waiting", false)):
			return
		current = _asking.get(id, _Search.new(id))
		var waited: float = state.get("seconds", 0.0)
		current.began -= int(waited * 1000.0)
		_watch.call(current)
		changed.emit()
	if current == null or state.get("is_waiting", false):
		return
	if "room" in state:
		current.is_found = true
		_enter.call(current, str(state.level), str(state.room))
	else:
		_finish(current, TickhallResult.failure(str(state.code), str(state.message)))


func _watch(search: _Search) -> void:
	var quiet := 0.0
	while search.result == null and not search.is_found:
		quiet += await _Frames.next()
		if quiet > _CHECK_SECONDS and search.result == null:
			quiet = 0.0
			await _load()


func _enter(search: _Search, level: String, room: String) -> void:
	var retry := _Retry.new()
	var result: TickhallResult
	for tries_left in range(_JOIN_TRIES - 1, -1, -1):
		result = await _client._join({"level": level, "room": room})
		if result.ok or tries_left == 0 or not _Retry.is_temporary(result):
			break
		var wait := retry.next_wait(result)
		while wait > 0.0 and search.result == null:
			wait -= await _Frames.next()
		if search.result != null:
			return
	# The teams come just after the room.
	var waited := 0.0
	while result.ok and search.result == null and _client.matchmaking.team == 0 and _client.room.get("id") == room and waited < _TEAMS_SECONDS:
		waited += await _Frames.next()
	_finish(search, result)


# One that has its match goes on without the queue.
func _abandon(why: TickhallResult) -> void:
	if current != null and not current.is_found:
		_finish(current, why)


func _finish(search: _Search, result: TickhallResult) -> void:
	if search.result != null:
		return
	search.result = result
	if search == current:
		current = null
		_last_ended = search.id
		changed.emit()
	ended.emit(result)


func _on_pushed(kind: String, _body: Dictionary) -> void:
	if kind == "search.changed":
		_has_news = true
		await _load()


# A game that is restarted quickly is still in the queue, and must show that.
func _on_started() -> void:
	await _load()


func _on_stopped() -> void:
	if current != null:
		_finish(current, TickhallResult.failure("cancelled", "The player logged out."))


# The game's scene is gone by now, so no signal is emitted.
func _on_exiting() -> void:
	if current != null:
		current.result = TickhallResult.failure("cancelled", "The game is closing.")
		current = null


class _Search:
	var id: String
	var began := Time.get_ticks_msec()
	var is_found := false
	var result: TickhallResult

	func _init(named: String) -> void:
		id = named

	func seconds() -> float:
		return (Time.get_ticks_msec() - began) / 1000.0
