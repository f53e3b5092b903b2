extends RefCounted
## How far in the past others are drawn: far enough that the next snapshot has
## nearly always come, and changing too slowly for the eye.

const LEAST: float = 0.1
const MOST: float = 0.25

const _TICK: float = 0.05
const _WINDOW: int = 400
const _PERCENTILE: float = 0.95
const _SAMPLES_PER_REVIEW: int = 10
# Shares of real time. Too short a delay shows, so it grows faster than it shrinks.
const _GROWTH: float = 0.04
const _SHRINKAGE: float = 0.01

var seconds: float = LEAST

var _aim: float = LEAST
var _lateness: PackedFloat32Array = PackedFloat32Array()
var _count: int = 0


## Begins from what the one-way latency alone calls for.
func start(latency: float) -> void:
	seconds = clampf(latency + _TICK, LEAST, MOST)
	_aim = seconds


## Notes how many seconds after its tick a snapshot came.
func observe(late_by: float) -> void:
	if _lateness.size() < _WINDOW:
		_lateness.append(late_by)
	else:
		_lateness[_count % _WINDOW] = late_by
	_count += 1
	if _count % _SAMPLES_PER_REVIEW == 0:
		var sorted: PackedFloat32Array = _lateness.duplicate()
		sorted.sort()
		_aim = clampf(sorted[int(sorted.size() * _PERCENTILE)] + _TICK, LEAST, MOST)


func advance(elapsed: float) -> void:
	seconds = move_toward(seconds, _aim, elapsed * (_GROWTH if _aim > seconds else _SHRINKAGE))
