extends RefCounted
## How the drawn world differs from the server's, after snapshots came late. The server judges shots by it.
##
## It packs into four bytes, from the lowest: how far the playhead is past the newest snapshot; how long ago a
## wrong guess was mended; how far that guess had gone; and the share of its error that is still drawn.

const _Trajectory := preload("trajectory.gd")

# The units of the three times, in a tick.
const _AHEAD := 50.0
const _SINCE := 20.0
const _LENGTH := 10.0

var _mended_at := 0.0
var _length := 0.0
var _share := 0.0
var _fades_from := -INF


## Returns the fields of the server's sight, for a view that is [param age] ticks older than a whole tick.
static func unpack(packed: int, age: float) -> Dictionary:
	var ahead := (packed & 0xff) / _AHEAD
	var wrong := age + (packed >> 8 & 0xff) / _SINCE
	return {
		"view": age, "known": roundf(age + ahead) if ahead > 0.0 else 0.0, "wrong": wrong,
		"wrong_known": roundf(wrong + (packed >> 16 & 0xff) / _LENGTH), "share": (packed >> 24 & 0xff) / 255.0,
	}


## Notes that a guess from the snapshot of tick [param known] began to fade at [param tick].
func mend(known: int, tick: float) -> void:
	_share = _share_at(tick)
	_fades_from = tick
	# Only one fits, so it is the one whose error may be larger.
	if tick - known > _length * _share:
		_mended_at = tick
		_length = tick - known
		_share = 1.0


func pack(newest: int, tick: float) -> int:
	var packed := _byte((tick - newest) * _AHEAD)
	if _share_at(tick) > 0.0:
		packed |= _byte((tick - _mended_at) * _SINCE) << 8 | _byte(_length * _LENGTH) << 16 | _byte(_share_at(tick) * 255.0) << 24
	return packed


func _share_at(tick: float) -> float:
	return _share * clampf(1.0 - (tick - _fades_from) / _Trajectory.BLEND_TICKS, 0.0, 1.0)


static func _byte(value: float) -> int:
	return clampi(roundi(value), 0, 0xff)
