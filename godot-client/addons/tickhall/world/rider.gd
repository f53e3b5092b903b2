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

## The last velocity, less the lift's.
var own_velocity: Vector2

var _playhead: _Playhead
var _lifts: _Lifts
var _body: Rect2
var _deck: _Lifts._Deck
var _lag: int = _USUAL_LAG
var _stands: bool = false
var _stood_at: float = 0.0
var _moved_at: float = 0.0
var _offset: Vector2
var _error: Vector2
var _error_at: float = -INF


func _init(copy: Node2D, playhead: _Playhead) -> void:
	_playhead = playhead
	_lifts = playhead.lifts
	_body = _box_of(copy) if _lifts.are_physical else Rect2()
	if not _body.has_area():
		_body = _lifts.body


## Returns where to draw a copy whose entity is at [param place].
func carry(place: Vector2, velocity: Vector2) -> Vector2:
	var sole: Vector2 = place + Vector2(_body.position.x, _body.end.y)
	var deck_before: _Lifts._Deck = _deck
	var lag_before: int = _lag
	own_velocity = velocity
	_find_deck(sole, velocity)
	var offset: Vector2 = Vector2.ZERO
	if _deck != null:
		var corner: Vector2 = _deck.corner_at(_lifts.shown_usec)
		offset = corner - _corner(_deck, _lag)
		offset.y = corner.y - sole.y if _stands else minf(offset.y, corner.y - sole.y)
	if _deck != deck_before or (_lag != lag_before and offset.x != _offset.x):
		var jump: Vector2 = _offset - offset
		_error = _faded_error() + (jump if _deck != deck_before else Vector2(jump.x, 0.0))
		_error_at = _playhead.tick
	_offset = offset
	return place + offset + _faded_error()


func _find_deck(sole: Vector2, velocity: Vector2) -> void:
	_stands = _deck != null and _stands_on(_deck, sole, velocity, _stands)
	for deck: _Lifts._Deck in _lifts.decks:
		if not _stands and deck != _deck and _stands_on(deck, sole, velocity, false):
			_deck = deck
			_stands = true
	if _deck == null:
		return
	var corner: Vector2 = _corner(_deck, _lag)
	var carried: Vector2 = _velocity(_deck, _lag)
	if _stands:
		_stood_at = _playhead.tick
		own_velocity = Vector2(0.0 if _is_any_speed_of_deck(velocity.x) else velocity.x - carried.x, 0.0)
	if velocity != Vector2.ZERO or carried == Vector2.ZERO:
		_moved_at = _playhead.tick
	var is_off: bool = not _stands and (not _is_over(_deck, corner, sole) or sole.y > corner.y + _body.size.y)
	if is_off or _playhead.tick - _stood_at > _LONGEST_JUMP or _playhead.tick - _moved_at > _LONGEST_STALL:
		_deck = null
		_stands = false
		own_velocity = velocity


# To board, a copy must move as the lift does. To stay, it need only not jump.
func _stands_on(deck: _Lifts._Deck, sole: Vector2, velocity: Vector2, stood: bool) -> bool:
	if not deck.reach.grow_individual(_body.size.x, _TOUCH, 0.0, _TOUCH).has_point(sole):
		return false
	var stays: bool = false
	# From the last lag outward, since the nearest that fits is the likeliest.
	for tried: int in 2 * _MOST_LAG:
		var lag: int = _lag + ((tried + 1) >> 1) * (1 if tried & 1 else -1)
		if lag < -1 or lag > _MOST_LAG:
			continue
		var corner: Vector2 = _corner(deck, lag)
		var carried: Vector2 = _velocity(deck, lag)
		if absf(sole.y - corner.y) > _TOUCH + absf(carried.y) * _STEP_USEC / 1e6 or not _is_over(deck, corner, sole):
			continue
		if velocity.distance_to(carried) < _SAME_SPEED:
			_lag = lag
			return true
		var walks: bool = absf(velocity.y - carried.y) < _SAME_SPEED and velocity.x != 0.0
		stays = stays or walks or (stood and velocity.y > -absf(carried.y) - _SAME_SPEED)
	return stays


func _is_any_speed_of_deck(speed: float) -> bool:
	return absf(speed) < absf(_velocity(_deck, _lag).x) + _SAME_SPEED


func _is_over(deck: _Lifts._Deck, corner: Vector2, sole: Vector2) -> bool:
	return sole.x + _body.size.x > corner.x and sole.x < corner.x + deck.width


func _corner(deck: _Lifts._Deck, lag: int) -> Vector2:
	return deck.corner_at(roundi(_playhead.tick * _Playhead.TICK_USEC) - lag * _STEP_USEC)


func _velocity(deck: _Lifts._Deck, lag: int) -> Vector2:
	return (_corner(deck, lag) - _corner(deck, lag + 1)) * 1e6 / _STEP_USEC


func _faded_error() -> Vector2:
	return _error * clampf(1.0 - (_playhead.tick - _error_at) / _FADE, 0.0, 1.0)


static func _box_of(copy: Node2D) -> Rect2:
	var box: Rect2 = Rect2()
	var body: CollisionObject2D = copy as CollisionObject2D
	for group: int in PackedInt32Array() if body == null else body.get_shape_owners():
		for index: int in 0 if body.is_shape_owner_disabled(group) else body.shape_owner_get_shape_count(group):
			var placed: Transform2D = body.shape_owner_get_transform(group).scaled(body.global_scale.abs())
			var part: Rect2 = placed * body.shape_owner_get_shape(group, index).get_rect()
			box = box.merge(part) if box.has_area() else part
	return box
