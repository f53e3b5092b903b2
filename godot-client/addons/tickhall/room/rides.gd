extends RefCounted
## The lifts that one entity rode in the last turns. Games draw a rider on the lift, which is ahead of the entity's
## own past, so a shot at it is judged there too.

const _Box := preload("../shots/box.gd")
const _Lifts := preload("../movement/lifts.gd")
const _Playhead := preload("../play/playhead.gd")
const _Rider := preload("../world/rider.gd")
const _Space := preload("../movement/space.gd")
const _Vectors := preload("../vectors.gd")

var _node: Node
var _playhead := _Playhead.new()
var _rider: _Rider
var _place: Vector3
var _decks: Array[_Lifts._Deck] = []
var _stood: Array[bool] = []
var _steps_behind := PackedInt32Array()


func _init(node: Node, lifts: _Lifts) -> void:
	_node = node
	_playhead.lifts = lifts
	_rider = _Rider.new(node, _playhead)
	_place = _Vectors.widened(node.get(&"global_position"))
	_decks.resize(_Box.HISTORY)
	_stood.resize(_Box.HISTORY)
	_steps_behind.resize(_Box.HISTORY)


func is_of(node: Node) -> bool:
	return is_same(node, _node)


## Call it at the end of each turn, with the microseconds since the room's start.
func record(turn: int, usec: int) -> void:
	var before := _place
	_place = _Vectors.widened(_node.get(&"global_position"))
	_playhead.tick = float(usec) / _Playhead.TICK_USEC
	_rider.carry(_place, (_place - before) * 1e6 / _Playhead.TICK_USEC)
	_decks[turn % _Box.HISTORY] = _rider.ridden
	_stood[turn % _Box.HISTORY] = _rider.stands
	_steps_behind[turn % _Box.HISTORY] = _rider.steps_behind


## Returns where a game drew the entity of [param turn], when it drew entities at one time and lifts at another.
func carry(place: Vector3, turn: int, entities_usec: int, lifts_usec: int) -> Vector3:
	var at := turn % _Box.HISTORY
	if _decks[at] == null:
		return place
	var from := _decks[at].corner_at(entities_usec - _Space.time_of(_steps_behind[at]))
	return place + _Rider.shift(_rider.sole_at(place), _stood[at], from, _decks[at].corner_at(lifts_usec)) / _Lifts.scale_of(_node)
