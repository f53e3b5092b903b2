extends RefCounted
## Keeps a copy on the lift that it rides. Lifts are drawn in the present, as the local player stands
## on them, and a copy is drawn in the past, so it is moved by as much as its lift has moved since.

const _Lifts := preload("../movement/lifts.gd")
const _Playhead := preload("../play/playhead.gd")

# The server shows a player some steps behind its tick, and how many is found by trying each.
const _STEP_USEC: int = 16_667
const _MOST_LAG: int = 20
const _USUAL_LAG: int = 4
# Pixels, and pixels a second.
const _TOUCH: float = 1.5
const _SAME_SPEED: float = 8.0
# Ticks.
const _LONGEST_JUMP: float = 24.0
const _LONGEST_STALL: float = 4.0
const _FADE: float = 3.0
const _LEVEL: Vector3 = Vector3(1.0, 0.0, 1.0)

## The last velocity, less the lift's.
var own_velocity: Vector3
## The lift that it rides or has jumped from, or null.
var ridden: _Lifts._Deck
var stands: bool = false
## How many steps it is behind the tick.
var steps_behind: int = _USUAL_LAG

var _playhead: _Playhead
var _lifts: _Lifts
var _body: AABB
var _scale: Vector3
var _stood_at: float = 0.0
var _moved_at: float = 0.0
var _offset: Vector3
var _error: Vector3
var _error_at: float = -INF


## Returns how far a rider moves when its lift's corner goes from one place to another.
static func shift(sole: Vector3, is_standing: bool, from: Vector3, to: Vector3) -> Vector3:
	var offset: Vector3 = to - from
	offset.y = to.y - sole.y if is_standing else minf(offset.y, to.y - sole.y)
	return offset


func _init(copy: Node, playhead: _Playhead) -> void:
	_playhead = playhead
	_lifts = playhead.lifts
	_scale = _Lifts.scale_of(copy)
	_body = _Lifts.box_of(copy) if _lifts.are_physical else AABB()
	if not _body.has_volume() and copy is Node2D:
		_body = _lifts.body


## Returns where to draw a copy whose entity is at [param place].
func carry(place: Vector3, velocity: Vector3) -> Vector3:
	var sole: Vector3 = sole_at(place)
	var deck_before: _Lifts._Deck = ridden
	var lag_before: int = steps_behind
	own_velocity = velocity
	_find_deck(sole, velocity * _scale)
	var offset: Vector3 = Vector3.ZERO
	if ridden != null:
		offset = shift(sole, stands, _corner(ridden, steps_behind), ridden.corner_at(_lifts.shown_usec))
	if ridden != deck_before or (steps_behind != lag_before and offset * _LEVEL != _offset * _LEVEL):
		var jump: Vector3 = _offset - offset
		_error = _faded_error() + (jump if ridden != deck_before else jump * _LEVEL)
		_error_at = _playhead.tick
	_offset = offset
	return place + (offset + _faded_error()) / _scale


func sole_at(place: Vector3) -> Vector3:
	return place * _scale + Vector3(_body.position.x, _body.end.y, _body.position.z)


func _find_deck(sole: Vector3, velocity: Vector3) -> void:
	stands = ridden != null and _stands_on(ridden, sole, velocity, stands)
	for deck: _Lifts._Deck in _lifts.decks:
		if not stands and deck != ridden and _stands_on(deck, sole, velocity, false):
			ridden = deck
			stands = true
	if ridden == null:
		return
	var corner: Vector3 = _corner(ridden, steps_behind)
	var carried: Vector3 = _velocity(ridden, steps_behind)
	if stands:
		_stood_at = _playhead.tick
		var is_any_speed_of_deck: bool = (velocity * _LEVEL).length() < (carried * _LEVEL).length() + _SAME_SPEED
		own_velocity = Vector3.ZERO if is_any_speed_of_deck else (velocity - carried) * _LEVEL / _scale
	if velocity != Vector3.ZERO or carried == Vector3.ZERO:
		_moved_at = _playhead.tick
	var is_off: bool = not stands and (not _is_over(ridden, corner, sole) or sole.y > corner.y + _body.size.y)
	if is_off or _playhead.tick - _stood_at > _LONGEST_JUMP or _playhead.tick - _moved_at > _LONGEST_STALL:
		ridden = null
		stands = false
		own_velocity = velocity / _scale


# To board, a copy must move as the lift does. To stay, it need only not jump.
func _stands_on(deck: _Lifts._Deck, sole: Vector3, velocity: Vector3, stood: bool) -> bool:
	if not deck.reach.grow(_TOUCH).intersects(AABB(sole, _body.size * _LEVEL)):
		return false
	var stays: bool = false
	# From the last lag outward, since the nearest that fits is the likeliest.
	for tried: int in 2 * _MOST_LAG:
		var lag: int = steps_behind + ((tried + 1) >> 1) * (1 if tried & 1 else -1)
		if lag < -1 or lag > _MOST_LAG:
			continue
		var corner: Vector3 = _corner(deck, lag)
		var carried: Vector3 = _velocity(deck, lag)
		if absf(sole.y - corner.y) > _TOUCH + absf(carried.y) * _STEP_USEC / 1e6 or not _is_over(deck, corner, sole):
			continue
		if velocity.distance_to(carried) < _SAME_SPEED:
			steps_behind = lag
			return true
		var walks: bool = absf(velocity.y - carried.y) < _SAME_SPEED and velocity * _LEVEL != Vector3.ZERO
		stays = stays or walks or (stood and velocity.y > -absf(carried.y) - _SAME_SPEED)
	return stays


func _is_over(deck: _Lifts._Deck, corner: Vector3, sole: Vector3) -> bool:
	var from: Vector3 = sole - corner
	return from.x > -_body.size.x and from.x < deck.size.x and from.z > -_body.size.z and from.z < deck.size.z


func _corner(deck: _Lifts._Deck, lag: int) -> Vector3:
	return deck.corner_at(roundi(_playhead.tick * _Playhead.TICK_USEC) - lag * _STEP_USEC)


func _velocity(deck: _Lifts._Deck, lag: int) -> Vector3:
	return (_corner(deck, lag) - _corner(deck, lag + 1)) * 1e6 / _STEP_USEC


func _faded_error() -> Vector3:
	return _error * clampf(1.0 - (_playhead.tick - _error_at) / _FADE, 0.0, 1.0)
