extends RefCounted
## How the add-on's calls wait: a frame at a time, so that they notice a cancellation.

signal passed

const _Callers := preload("callers.gd")

## A frame that took longer counts as this long, so a frozen game does not time out.
const LONGEST: float = 0.25

static var _shared := new()


## Waits for the next frame, and returns the seconds that count toward a timeout.
static func next() -> float:
	var before: int = Time.get_ticks_usec()
	var tree: SceneTree = Engine.get_main_loop()
	if not tree.process_frame.is_connected(wake):
		tree.process_frame.connect(wake)
	_Callers.note(_shared.passed)
	await _shared.passed
	return minf((Time.get_ticks_usec() - before) / 1e6, LONGEST)


## Ends every wait. A call that still waits when the game closes would be reported as a leak.
static func wake() -> void:
	_Callers.gather()
	_shared.passed.emit()
