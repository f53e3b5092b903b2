extends RefCounted
## What the last samples prove about server time minus local time, in microseconds.
##
## No packet arrives before it was sent, so each sample bounds the offset from both sides, however
## slow it was. Two crystals drift apart, so a bound loosens with its age.

const _KEPT := 128
const _DRIFT := 100e-6

## How many samples were ever added.
var count := 0

# Each bound is stored as it would be at local time 0. All loosen at one rate, so the tightest
# there is the tightest at any time.
var _lowers: Array[int] = []
var _uppers: Array[int] = []
var _lower := 0
var _upper := 0


## Adds the proof that at local time [param at] the offset lay between two values.
func add(least: int, most: int, at: int) -> void:
	if count >= _KEPT:
		_lowers.pop_front()
		_uppers.pop_front()
	count += 1
	_lowers.append(least + int(at * _DRIFT))
	_uppers.append(most - int(at * _DRIFT))
	_lower = _lowers.max()
	_upper = _uppers.min()


## Returns whether such a proof cannot hold together with those kept.
func contradicts(least: int, most: int, at: int) -> bool:
	return count > 0 and (least > upper(at) or most < lower(at))


## Returns the least that the offset can be at local time [param at].
func lower(at: int) -> int:
	return _lower - int(at * _DRIFT)


## Returns the most that the offset can be at local time [param at].
func upper(at: int) -> int:
	return _upper + int(at * _DRIFT)
