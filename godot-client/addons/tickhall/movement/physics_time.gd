extends RefCounted
## The time of each physics frame: near the clock, but evenly spaced, as the frames' motion is.
## Stamped with the raw clock, a straight walk would look like a stagger.

const _LONGEST_BEHIND_USEC := 150_000.0
const _LONGEST_AHEAD_USEC := 80_000.0
const _DEAD_BAND_USEC := 30_000.0
const _SLEW := 0.02

var usec := -INF


## Begins a physics frame. While the player walks, a small error is left alone.
func advance(now: int, frame_usec: float, is_walking: bool) -> void:
	usec += frame_usec
	var error := now - usec
	if error > _LONGEST_BEHIND_USEC or error < -_LONGEST_AHEAD_USEC:
		usec = now
	elif not is_walking or absf(error) > _DEAD_BAND_USEC:
		usec += clampf(error, -frame_usec * _SLEW, frame_usec * _SLEW)
