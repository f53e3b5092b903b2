extends RefCounted
## Tells a level's scripts that its match starts.

const _Runtime := preload("runtime.gd")

var _runtime: _Runtime


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	runtime.bridge.serve("match_start", _start)


func _start() -> void:
	TickhallRoom.this_room.has_match_started = true
	_runtime.hooks.notify("_on_match_start", [])
