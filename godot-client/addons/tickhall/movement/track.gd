extends RefCounted
## The path of a trap or a lift, and when it runs. It mirrors internal/simulation/step/track.go.

@warning_ignore_start("integer_division")

enum Repeat { LOOP, BACK_AND_FORTH, ONCE }

const NEVER := 1 << 60

var id: String
## Microseconds since the room's start.
var start := 0
var stop := 0
## The result of [method place], in units.
var x := 0
var y := 0
var z := 0
var xs := PackedInt64Array()
var ys := PackedInt64Array()
var zs := PackedInt64Array()

var _times := PackedInt64Array()
var _repeat: int
var _head_start: int


func _init(packed: Dictionary) -> void:
	id = packed["id"]
	_repeat = packed["repeat"]
	_head_start = packed["head_start"]
	stop = NEVER if packed["running"] else 0
	for waypoint: Array in packed["points"]:
		var parts := PackedInt64Array(waypoint)
		xs.append(parts[0])
		ys.append(parts[1])
		zs.append(parts[2])
		_times.append(parts[3])


## Sets [member x], [member y] and [member z] to the place at a time since the room's start.
func place(usec: int) -> void:
	var one_pass := _times[-1]
	if one_pass == 0:
		x = xs[0]
		y = ys[0]
		z = zs[0]
		return
	var elapsed := maxi(mini(usec, stop) - start, 0) + _head_start
	if _repeat == Repeat.LOOP:
		elapsed %= one_pass
	elif _repeat == Repeat.BACK_AND_FORTH:
		elapsed = one_pass - absi(elapsed % (2 * one_pass) - one_pass)
	else:
		elapsed = mini(elapsed, one_pass)
	var b := maxi(1, _times.bsearch(elapsed))
	var a := b - 1
	var part := elapsed - _times[a]
	var leg := _times[b] - _times[a]
	x = xs[a] + (xs[b] - xs[a]) * part / leg
	y = ys[a] + (ys[b] - ys[a]) * part / leg
	z = zs[a] + (zs[b] - zs[a]) * part / leg
