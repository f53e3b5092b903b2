extends RefCounted
## Plays snapshots at render time. It interpolates toward the next one; with
## none it extrapolates, then holds, and blends back when one comes.

const _Change := preload("change.gd")
const _Guesswork := preload("guess.gd")
const _Playhead := preload("playhead.gd")
const _Roster := preload("roster.gd")
const _Snapshot := preload("snapshot.gd")
const _Trajectory := preload("trajectory.gd")
const _Wire := preload("wire.gd")

const MAX_EXTRAPOLATED_TICKS: int = 5
## Past this many, the oldest snapshot is applied early.
const MAX_WAITING: int = 64
## A snapshot this far behind render time is not replayed, only applied.
const _STALE_TICKS: float = 20.0
## How many waiting snapshots are searched for a stop.
const _STOPS_AHEAD: int = 4

var roster: _Roster = _Roster.new()
## Whether render time is past the newest snapshot.
var is_extrapolating: bool = false
## How what is drawn differs from the server's world, packed for an input.
var guess: int:
	get:
		return _guesswork.pack(_applied if is_extrapolating or _waiting.is_empty() else _waiting[-1].tick, _playhead.tick)

var _playhead: _Playhead
var _waiting: Array[_Snapshot] = []
var _applied: int = -1
var _heading_for: _Snapshot
var _guesswork: _Guesswork = _Guesswork.new()


func _init(playhead: _Playhead) -> void:
	_playhead = playhead


func has_world() -> bool:
	return _applied >= 0


func waiting() -> int:
	return _waiting.size()


## How far the newest snapshot is ahead of render time.
func ticks_ahead() -> float:
	return (_applied if _waiting.is_empty() else _waiting[-1].tick) - _playhead.tick


func add(snapshot: _Snapshot) -> void:
	_waiting.append(snapshot)
	roster.apply_own(snapshot)
	if not has_world() or _waiting.size() > MAX_WAITING:
		roster.quiet = true
		_apply_next()
		_playhead.tick = maxf(_playhead.tick, _applied)
	elif _waiting.size() <= _STOPS_AHEAD:
		_foresee_stops(_waiting.size() - 1)


## Moves the playhead to [param wanted], as far as the snapshots allow.
func advance(wanted: float) -> void:
	# Only a clock that snapped takes the playhead back.
	if _playhead.tick - wanted < _STALE_TICKS:
		wanted = maxf(wanted, _playhead.tick)
	wanted = maxf(wanted, _applied)
	var stale: bool = wanted - _playhead.tick > _STALE_TICKS
	_playhead.tick = minf(wanted, _applied + MAX_EXTRAPOLATED_TICKS)
	if _is_in_gap(wanted):
		is_extrapolating = true
		return
	var guesses: Array[_Guess] = []
	if is_extrapolating and not stale and not _waiting.is_empty():
		guesses = _guesses()
	var newest: int = _applied if _waiting.is_empty() else _waiting[-1].tick
	_playhead.tick = minf(wanted, newest + MAX_EXTRAPOLATED_TICKS)
	if not guesses.is_empty():
		_guesswork.mend(_applied, _playhead.tick)
	while not _waiting.is_empty() and _waiting[0].tick <= _playhead.tick:
		roster.quiet = stale or wanted - _waiting[0].tick > _STALE_TICKS
		_apply_next()
	is_extrapolating = _waiting.is_empty()
	if not is_extrapolating and _heading_for != _waiting[0]:
		_head_for(_waiting[0])
	for wrong: _Guess in guesses:
		if wrong.trajectory.jumps == wrong.jumps:
			wrong.trajectory.blend_from(wrong.drawn)
	roster.quiet = false


# Nothing is known of the ticks that the server skipped, so the world holds still.
func _is_in_gap(wanted: float) -> bool:
	if _waiting.is_empty() or _waiting[0].tick <= wanted:
		return false
	return _waiting[0].tick > _applied + MAX_EXTRAPOLATED_TICKS and wanted > _applied


func _apply_next() -> void:
	var snapshot: _Snapshot = _waiting.pop_front()
	_applied = snapshot.tick
	for index: int in snapshot.trajectories.size():
		snapshot.trajectories[index].follow(snapshot.places[index], snapshot.velocities[index], _applied)
	roster.apply(snapshot)


func _head_for(snapshot: _Snapshot) -> void:
	_heading_for = snapshot
	for index: int in snapshot.trajectories.size():
		snapshot.trajectories[index].head_for(snapshot.places[index], _applied, snapshot.tick)
	for change: _Change in snapshot.changes:
		if change.type == _Wire.Server.TURN:
			change.trajectory.turn(change.angles, _applied, snapshot.tick)
	for ahead: int in range(1, mini(_waiting.size(), _STOPS_AHEAD)):
		_foresee_stops(ahead)


# A server that hears late of a stop has guessed past it. Whoever is not yet drawn there need not go and come back.
func _foresee_stops(ahead: int) -> void:
	var snapshot: _Snapshot = _waiting[ahead]
	var index: int = snapshot.velocities.find(Vector3.ZERO) if ahead > 0 else -1
	while index >= 0:
		var trajectory: _Trajectory = snapshot.trajectories[index]
		if _waiting.slice(0, ahead).all(func(earlier: _Snapshot) -> bool: return trajectory not in earlier.trajectories):
			trajectory.stop_at(snapshot.places[index])
		index = snapshot.velocities.find(Vector3.ZERO, index + 1)


func _guesses() -> Array[_Guess]:
	var guesses: Array[_Guess] = []
	for entity: TickhallEntity in roster.entities.values():
		if not entity.is_me:
			guesses.append(_Guess.new(entity._trajectory))
	return guesses


## Where an entity would be drawn if no snapshot had come.
class _Guess:
	var trajectory: _Trajectory
	var drawn: Vector3
	var jumps: int

	func _init(whose: _Trajectory) -> void:
		trajectory = whose
		drawn = whose.position()
		jumps = whose.jumps
