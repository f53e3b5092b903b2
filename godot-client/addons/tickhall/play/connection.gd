extends Node
## The player's way through rooms: joining, portals, reconnecting and leaving.
##
## Each of those is a journey of several awaits. A newer journey, or an end,
## overtakes the one under way, which then stops at its next step.

signal state_changed
## A seat is open. It is the current one now, but its scene may not be loaded.
signal seated
signal shown
## Every entity is at its place for this frame.
signal drawn
signal interrupted(code: String, message: String)
signal left(code: String, message: String)

const _Callers := preload("../callers.gd")
const _ClockSampler := preload("clock_sampler.gd")
const _Dialer := preload("../account/dialer.gd")
const _Socket := preload("socket.gd")
const _Recovery := preload("recovery.gd")
const _Retry := preload("retry.gd")
const _SceneChange := preload("scene_change.gd")
const _Seat := preload("seat.gd")
const _Session := preload("session.gd")

const _GEOMETRY_SECONDS: float = 60.0
## The server stops waiting for READY after this long.
const _SCENE_SECONDS: float = 30.0
## How often in a row rules may pass a player on before play starts.
const _MOST_HOPS: int = 8
const _CLOSE_WAIT_MSEC: int = 250

var state: TickhallClient.State = TickhallClient.State.OFFLINE
var sampler: _ClockSampler = _ClockSampler.new()
## The room that the game sees, or null. While reconnecting, it is the old one.
var seat: _Seat
## Set when the game says that the level's scene is loaded.
var is_scene_ready: bool = false
## Whether a join waits for its ticket.
var is_asking: bool = false
## The level that a TickhallWorld asked for. Empty if code or the server chose the room.
var world_level: String = ""

var _client: TickhallClient
var _journey: int = 0
var _asks: int = 0
var _opening: _Seat
var _recovery: _Recovery
var _scene_change: _SceneChange
var _closing: Array[_Socket] = []
var _has_joined: bool = false


func _init(client: TickhallClient) -> void:
	_client = client
	# After the seat and its movement, and before the game.
	process_priority = -50


func _process(_delta: float) -> void:
	_closing = _closing.filter(func(socket: _Socket) -> bool: return not socket.has_closed())
	if seat == null:
		return
	seat.follow_movement()
	drawn.emit()
	if state == TickhallClient.State.PLAYING and seat.session.fault != null:
		_recover.call()


# A game that quits says so, or its player would stand there for the whole grace.
func _exit_tree() -> void:
	_Callers.gather()
	if seat != null:
		seat.session.mailbox.is_exiting = true
	_has_joined = false
	leave()
	var deadline: int = Time.get_ticks_msec() + (0 if OS.has_feature("web") else _CLOSE_WAIT_MSEC)
	for socket: _Socket in _closing:
		while not socket.has_closed() and Time.get_ticks_msec() < deadline:
			OS.delay_msec(5)


## [param ask] awaits a ticket. A player who is in a room stays there if it fails,
## unless the join is [param for_world], whose scene has replaced that room's.
func join(ask: Callable, for_world: String = "") -> TickhallResult:
	if state != TickhallClient.State.PLAYING:
		leave()
	_asks += 1
	var my_ask: int = _asks
	var level_before: String = world_level
	is_asking = true
	world_level = for_world
	if state != TickhallClient.State.PLAYING:
		_set_state(TickhallClient.State.JOINING)
	var result: TickhallResult = await ask.call()
	if my_ask != _asks:
		return _overtaken()
	is_asking = false
	if not result.ok:
		world_level = level_before
	else:
		var grant: Dictionary = result.value
		_stop(TickhallResult.failure("left", "The player went to another room."))
		_set_state(TickhallClient.State.JOINING)
		var journey: int = _journey
		result = await _enter(grant, journey)
		if journey != _journey and not result.ok:
			return _overtaken()
	if not result.ok and (state == TickhallClient.State.JOINING or not for_world.is_empty()):
		end(result)
	return result


func leave() -> void:
	end(TickhallResult.failure("left", "The player left the room."))


## Ends play, and any journey, with [param cause].
func end(cause: TickhallResult) -> void:
	_asks += 1
	is_asking = false
	end_play(cause)


## Ends only the present room. A join that is still asking for its ticket goes on.
func end_play(cause: TickhallResult) -> void:
	var had_joined: bool = _has_joined
	_has_joined = false
	_forget_world_level()
	_stop(cause)
	_set_state(TickhallClient.State.OFFLINE)
	if had_joined:
		left.emit(cause.code, cause.message)


func _enter(grant: Dictionary, journey: int, hops: int = 0) -> TickhallResult:
	var result: TickhallResult = await _open(grant)
	if journey != _journey:
		return _overtaken()
	if not result.ok:
		var order: Dictionary = _opening.session.mailbox.travel_order
		_drop_opening(result)
		if order.is_empty() or hops == _MOST_HOPS:
			return result
		_forget_world_level()
		return await _enter(order, journey, hops + 1)
	if seat != null:
		_drop_seat(seat.session.fault)
		if journey != _journey:
			return _overtaken()
	seat = _opening
	_opening = null
	return await _show(seat.session, journey)


func _open(grant: Dictionary) -> TickhallResult:
	var url: String = _Dialer.absolute(_client.url, str(grant.get("url", "")))
	var session: _Session = _Session.new(url, sampler, _client.trusted_certificate)
	session.socket_retired.connect(_on_socket_retired)
	var opening: _Seat = _Seat.new(session, sampler.clock)
	_opening = opening
	add_child(opening)
	var result: TickhallResult = await session.open(str(grant.get("ticket", "")))
	if result.ok:
		result = await session.wait_for(opening.has_started, _GEOMETRY_SECONDS)
	if result.ok and opening.movement_start != null:
		return opening.movement_start
	return result


func _show(session: _Session, journey: int) -> TickhallResult:
	is_scene_ready = _client.scene_mode != TickhallClient.SceneMode.MANUAL or session.is_relay()
	seat.follow_movement()
	seated.emit()
	if journey == _journey and _client.scene_mode == TickhallClient.SceneMode.CHANGE:
		_scene_change = _SceneChange.new()
		var changed: TickhallResult = await _scene_change.run(get_tree(), _client.level, _client.scene)
		if not changed.ok:
			return changed
	await session.wait_until(func() -> bool: return is_scene_ready, _SCENE_SECONDS)
	if journey != _journey:
		return _overtaken()
	_has_joined = true
	session.is_shown = true
	session.say_ready()
	_set_state(TickhallClient.State.PLAYING)
	session.view.draw()
	if journey == _journey:
		shown.emit()
	return TickhallResult.success(session.view.timeline.roster.me)


func _recover() -> void:
	var journey: int = _journey
	var session: _Session = seat.session
	var result: TickhallResult = session.fault
	var recovery: _Recovery = _Recovery.new(session, _client._ask_for_ticket)
	_recovery = recovery
	if not session.mailbox.travel_order.is_empty():
		_forget_world_level()
		_set_state(TickhallClient.State.MOVING)
		var old_scene: String = _client.scene
		result = await _enter(session.mailbox.travel_order, journey)
		var advice: String = _SceneChange.advice(_client, old_scene) if result.ok and journey == _journey else ""
		if not advice.is_empty():
			push_warning("Tickhall: " + advice)
	if journey == _journey and _Retry.is_temporary(result) and _client.reconnect_timeout > 0.0:
		_set_state(TickhallClient.State.RECONNECTING)
		interrupted.emit(result.code, result.message)
		result = await _reconnect(recovery, result, journey)
	if journey != _journey:
		return
	_recovery = null
	if result.ok:
		_set_state(TickhallClient.State.PLAYING)
	else:
		end_play(result)


func _reconnect(recovery: _Recovery, fault: TickhallResult, journey: int) -> TickhallResult:
	var result: TickhallResult = fault
	while journey == _journey and not result.ok:
		result = await recovery.next(result, _client.reconnect_timeout)
		if journey != _journey or result.value == null:
			break
		var grant: Dictionary = result.value
		result = await _enter(grant, journey)
	return result


func _stop(cause: TickhallResult) -> void:
	_journey += 1
	if _recovery != null:
		_recovery.is_cancelled = true
		_recovery = null
	if _scene_change != null:
		_scene_change.is_cancelled = true
	_drop_opening(cause)
	_drop_seat(cause)


func _forget_world_level() -> void:
	if not is_asking:
		world_level = ""


func _drop_opening(cause: TickhallResult) -> void:
	_discard(_opening, cause)
	_opening = null


func _drop_seat(cause: TickhallResult) -> void:
	var old: _Seat = seat
	seat = null
	_discard(old, cause)


func _discard(old: _Seat, cause: TickhallResult) -> void:
	if old != null:
		old.queue_free()
		old.session.close(cause)


func _set_state(new_state: TickhallClient.State) -> void:
	if state != new_state:
		state = new_state
		state_changed.emit()


func _overtaken() -> TickhallResult:
	return TickhallResult.failure("cancelled", "The join was ended by leave() or by a newer join().")


func _on_socket_retired(socket: _Socket) -> void:
	_closing.append(socket)
