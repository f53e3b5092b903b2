class_name TickhallMatchmaking
extends RefCounted
## The player's search for a match, and the teams of the match that they are in. Get it from [member TickhallClient.matchmaking].
##
## [codeblock]
## var result := await Tickhall.find_match("arena")
## if result.ok:
##     print("You are on team ", Tickhall.matchmaking.team)
## [/codeblock]

## One of the properties has changed, other than the seconds.
signal changed
## A search has ended, with what [method TickhallClient.find_match] gives. The members of a party get it too.
signal search_ended(result: TickhallResult)
## Every player has arrived and is ready, or the time for that has run out. One who arrives later gets it then.
signal match_started

const _Playing := preload("../play/playing.gd")
const _Queue := preload("queue.gd")

## Whether the player is in a queue, or on the way from there to a match. Their party's leader may have begun it.
var is_searching: bool:
	get:
		return _queue.current != null
## For how many seconds the present search has gone on.
var seconds_waited: float:
	get:
		return 0.0 if _queue.current == null else _queue.current.seconds()
## The local player's team, from 1. It is zero in a room with no teams.
var team: int:
	get:
		return _team
## A list of players for each team, with team 1 first. A player is a dictionary with [code]name[/code],
## [code]account[/code], [code]present[/code] and [code]ready[/code]. One who is not present is on the way.
var teams: Array[Array]:
	get:
		return _teams
## Whether the room's match has started.
var has_match_started: bool:
	get:
		return _told.get("has_started", false)
## Whether the match waits for this player to call [method ready_up].
var needs_ready: bool:
	get:
		return _needs_ready
## For how many more seconds the match waits for players to arrive, or to be ready. It is zero if there is no limit.
var seconds_left: float:
	get:
		var deadline: float = _told.get("deadline", 0.0)
		return 0.0 if deadline == 0.0 else maxf(deadline - _client.clock.now(), 0.0)

var _client: TickhallClient
var _queue: _Queue
var _told := {}
var _teams: Array[Array] = []
var _team := 0
var _needs_ready := false


func _init(client: TickhallClient, playing: _Playing) -> void:
	_client = client
	_queue = _Queue.new(client)
	_queue.changed.connect(changed.emit)
	_queue.ended.connect(search_ended.emit)
	playing.match_told.connect(_on_told)
	client.level_changed.connect(_on_told.bind({}).unbind(2))
	client.left.connect(_on_told.bind({}).unbind(2))


## Ends the search, for the whole party, so that [method TickhallClient.find_match] gives the code [code]"cancelled"[/code].
## If the match was found first, this fails with [code]"match_found"[/code], and the player goes there.
func cancel() -> TickhallResult:
	return await _queue.cancel()


## Says that the player is ready for the match to start. It cannot be taken back.
func ready_up() -> TickhallResult:
	return await _client.request("@ready")


## The result's value is the character's rating of that name, as a float. A level's rating has the level's
## name, unless its [TickhallMatch] gives another. Only rules can change a rating.
func rating(rating_name: String) -> TickhallResult:
	var result: TickhallResult = await _client.account._request("rating", {"name": rating_name})
	if result.ok:
		var reply: Dictionary = result.value
		result.value = reply.value
	return result


func _on_told(state: Dictionary) -> void:
	if state.is_empty() and _told.is_empty():
		return
	var had_started := has_match_started
	_told = state
	_teams = []
	_team = 0
	_needs_ready = false
	for members: Variant in state.get("teams", []):
		_teams.append(members if members is Array else [])
		for member: Dictionary in _teams[-1]:
			if member.account == _client.account.id:
				_team = _teams.size()
				_needs_ready = state.asks_ready and not member.ready and not has_match_started
	changed.emit()
	if has_match_started and not had_started:
		match_started.emit()
