extends RefCounted
## One entity's motion as a function of the playhead, so that a frame costs
## nothing for an entity whose position nobody reads.

const _Playhead := preload("playhead.gd")

## How long a wrong guess takes to fade from the screen.
const BLEND_TICKS: float = 4.0
## The property that holds [member spin].
const SPIN: String = "sync.spin"
# For how long a server extrapolates a report.
const _LONGEST_GUESS_TICKS: float = 10.0

var id: int
var playhead: _Playhead
var velocity: Vector3
## Counts spawns and teleports, across which nothing is blended.
var jumps: int = 0
## The rotation does not change after this tick.
var turn_until: float = 0.0
## Roughly the angular velocity, if that is so high that the shortest way between two rotations may be wrong.
var spin: Vector3

# The newest segment in the wire's units, from which the next nudge or tumble is measured.
var wire_tick: int
var wire_position: Vector2i
var wire_velocity: Vector2i
var wire_position_3d: Vector3i
var wire_velocity_3d: Vector3i

var _origin: Vector3
var _per_tick: Vector3
var _since: float = 0.0
var _until: float = INF
var _error_per_tick: Vector3
var _blend_until: float = 0.0
var _turn_from: Vector3
var _turn_to: Vector3
var _turn_since: float = 0.0


func _init(entity_id: int, shared: _Playhead) -> void:
	id = entity_id
	playhead = shared


func position() -> Vector3:
	var tick: float = playhead.tick
	var on_segment: Vector3 = _origin + _per_tick * ((tick if tick < _until else _until) - _since)
	return on_segment + _error_per_tick * (_blend_until - tick) if tick < _blend_until else on_segment


## Euler angles. A 2D rotation is about z.
func rotation() -> Vector3:
	if playhead.tick >= turn_until:
		return _turn_to
	var share: float = maxf(inverse_lerp(_turn_since, turn_until, playhead.tick), 0.0)
	var spun: Vector3 = spin * ((turn_until - _turn_since) / _Playhead.TICKS_PER_SECOND)
	if playhead.flat:
		return Vector3(0.0, 0.0, lerp_angle(_turn_from.z, _turn_to.z - spun.z, share) + spun.z * share)
	var from: Quaternion = Quaternion.from_euler(_turn_from)
	var to: Quaternion = Quaternion.from_euler(_turn_to)
	if spun == Vector3.ZERO:
		return from.slerp(to, share).get_euler()
	var axis: Vector3 = spun.normalized()
	return (Quaternion(axis, spun.length() * share) * from.slerp(Quaternion(axis, -spun.length()) * to, share)).normalized().get_euler()


## Follows the segment that passes [param place] at [param tick].
func follow(place: Vector3, per_second: Vector3, tick: float) -> void:
	_origin = place
	_per_tick = per_second / _Playhead.TICKS_PER_SECOND
	_since = tick
	_until = INF
	velocity = per_second


## Leaves the present segment at [param from], so as to reach [param place] at [param to].
func head_for(place: Vector3, from: float, to: float) -> void:
	_origin += _per_tick * (minf(from, _until) - _since)
	_per_tick = (place - _origin) / (to - from)
	_since = from
	_until = INF


## Goes no further than [param place], or than it is now if it has just passed that.
func stop_at(place: Vector3) -> void:
	if _per_tick != Vector3.ZERO:
		var tick: float = _since + (place - _origin).dot(_per_tick) / _per_tick.length_squared()
		if tick >= playhead.tick - _LONGEST_GUESS_TICKS:
			_until = minf(_until, maxf(tick, playhead.tick))


func jump(place: Vector3, per_second: Vector3, tick: float) -> void:
	follow(place, per_second, tick)
	_blend_until = 0.0
	jumps += 1


## Stays at [param drawn] for now, and returns to the segment over the next ticks.
func blend_from(drawn: Vector3) -> void:
	_blend_until = playhead.tick + BLEND_TICKS
	_error_per_tick = (drawn - _origin - _per_tick * (minf(playhead.tick, _until) - _since)) / BLEND_TICKS


## Turns to [param angles] between two ticks, or at once if they are equal.
func turn(angles: Vector3, from: float, to: float) -> void:
	_turn_from = _turn_to if from < to else angles
	_turn_to = angles
	_turn_since = from - (0.0 if from < to else 1.0)
	turn_until = to
