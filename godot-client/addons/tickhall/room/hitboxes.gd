extends RefCounted
## Keeps the past poses of hitboxes, and puts them where a shooter drew them. Go knows where each entity was drawn.

const _Box := preload("../shots/box.gd")
const _Guess := preload("../play/guess.gd")
const _Rides := preload("rides.gd")
const _Runtime := preload("runtime.gd")
const _Space := preload("../movement/space.gd")
const _Steps := preload("steps.gd")
const _Walls := preload("../shots/walls.gd")

const _TICK_USEC := 50_000.0

var _runtime: _Runtime
var _turn := -1
# The time of each turn that is kept. A room that falls behind skips ticks.
var _times := PackedInt64Array()
# By entity id, in a level with lifts.
var _rides: Dictionary[int, _Rides] = {}


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	_times.resize(_Box.HISTORY)
	runtime.turn_ending.connect(_record)
	runtime.bridge.serve("first_wall", _first_wall)


## Adds to [param poses] those of [param boxes] that the shooter drew where [param is_near] accepts. Returns those that have no past.
func rewind(shooter: Node, render_time: float, boxes: Array[_Box], is_near: Callable, poses: Dictionary[_Box, Transform3D]) -> Array[_Box]:
	var player := TickhallPlayer.of(shooter)
	var sight := _sight_of(player, render_time)
	if sight.is_empty():
		return boxes
	var still: Array[_Box] = []
	var carried: Dictionary[int, Array] = {}
	for box in boxes:
		if is_instance_valid(box.carrier):
			var beside: Array = carried.get_or_add(_runtime.entities.bound_id(box.carrier), [])
			beside.append(box)
		elif box.first_turn >= 0 or _Box.holder_of(box.area) == null:
			still.append(box)
	var seen: Variant = null if carried.is_empty() else _runtime.bridge.ask("seen", [player._id, PackedInt64Array(carried.keys()), sight])
	if seen == null:
		return boxes
	var ids: PackedInt64Array = seen.ids
	var places: PackedVector3Array = seen.places
	var pose_age: float = seen.pose_age
	var turn := _turn_at(TickhallRoom.this_room._micros - roundi(pose_age * _TICK_USEC))
	var now_usec := _Space.time_of(_steps().now)
	var view: float = sight.view
	var view_usec := now_usec - roundi(minf(view, _Box.HISTORY) * _TICK_USEC)
	for index in ids.size():
		if ids[index] in _rides:
			places[index] = _rides[ids[index]].carry(places[index], roundi(turn), view_usec, _lifts_usec_of(player, now_usec))
		for box: _Box in carried[ids[index]]:
			if is_near.call(places[index], box.reach()):
				poses[box] = box.pose_at(turn, _turn, places[index])
	return still


func _sight_of(player: TickhallPlayer, render_time: float) -> Dictionary:
	var input := TickhallInput._current
	if player == null or not player.is_present:
		return {}
	if input != null and input._body == player.body:
		return _Guess.unpack(input._guess, float(_steps().now) / _Runtime.FRAMES_IN_TURN - input._seen_usec / _TICK_USEC)
	if render_time == 0.0 or not is_finite(render_time):
		return {}
	return _Guess.unpack(0, (TickhallRoom.this_room.now() - render_time) * 1e6 / _TICK_USEC)


# A step is taken on what the last frame showed.
func _lifts_usec_of(player: TickhallPlayer, now_usec: int) -> int:
	var input := TickhallInput._current
	if input != null and input._body == player.body:
		return _Space.time_of(input._number - 2)
	return now_usec - roundi(player.latency * 1e6)


func _steps() -> _Steps:
	return _runtime.features["steps.gd"]


func _turn_at(micros: int) -> float:
	for turn in range(_turn, maxi(_turn - _Box.HISTORY + 1, 0), -1):
		var before := _times[(turn - 1) % _Box.HISTORY]
		if before <= micros:
			return turn - 1 + minf(float(micros - before) / maxi(_times[turn % _Box.HISTORY] - before, 1), 1.0)
	return 0.0


func _record() -> void:
	_turn += 1
	_times[_turn % _Box.HISTORY] = TickhallRoom.this_room._micros
	var lifts := _steps().lifts
	var rides: Dictionary[int, _Rides] = {}
	for area in _Box.all(_runtime.get_tree()):
		var box: _Box = area.get(&"_box")
		if box.first_turn < 0:
			box.first_turn = _turn
			var carrier := _runtime.entities.node_of(_runtime.entities.id_of(area))
			box.carrier = carrier if (carrier is Node2D) == (area is Node2D) else null
		if is_instance_valid(box.carrier):
			box.record(_turn)
			if lifts != null and not lifts.decks.is_empty():
				var id := _runtime.entities.bound_id(box.carrier)
				if id not in rides:
					rides[id] = _rides[id] if id in _rides and _rides[id].is_of(box.carrier) else _Rides.new(box.carrier, lifts)
					rides[id].record(_turn, _Space.time_of(_steps().now))
	_rides = rides


func _first_wall(from: Vector3, to: Vector3) -> Variant:
	for player: TickhallPlayer in _runtime.seated.values():
		if is_instance_valid(player.body) and player.body.is_inside_tree():
			return _Walls.stop_ability(player.body as Node3D, from, to)
	return null
