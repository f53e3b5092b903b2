extends RefCounted
## Makes each stretch of a game's code count wholly, or not at all.
##
## A stretch lies between [method begin] and [method end], and may hold others. Code outside
## any, such as a _physics_process, is one stretch from each [method settle] to the next.

## Changes that the journal was not told of, as those to saves, must be entered now.
signal flushing
## The server's rules are about to run, in the middle of a stretch.
signal handing_over
## A stretch failed. Changes that were not entered must be dropped.
signal discarding
## The outermost stretch is over.
signal settled

const _Bridge := preload("bridge.gd")

## Grows whenever the server's rules may have run.
var handovers := 0
## The game's function that is running, for messages.
var running: Callable
## While this is over zero, code outside any stretch may be halfway, so nothing is settled.
var interruptions := 0

var _bridge: _Bridge
var _effects: Array[Callable] = []
var _undos: Array[Callable] = []
# For each open stretch: how many effects and undos came before it, and whether the one around it has failed.
var _starts: Array[Vector3i] = []
var _has_failed := false


func _init(bridge: _Bridge) -> void:
	_bridge = bridge
	bridge.refused.connect(complain)


## Has [param effect] run when the outermost stretch ends well. It must run no code of the game's.
func on_commit(effect: Callable) -> void:
	_effects.append(effect)


## Has [param undo] run if this stretch fails, or one around it. Later ones run first.
func on_undo(undo: Callable) -> void:
	_undos.append(undo)


## Sends a note when the outermost stretch ends well.
func tell(name: String, args: Array) -> void:
	_effects.append(_bridge.tell.bind(name, args))


## Calls the server for a change that needs an answer. If the stretch fails, the server undoes it.
func ask(name: String, args: Array) -> Variant:
	handing_over.emit()
	_undos.append(_bridge.tell.bind("undo", [_bridge.asked + 1]))
	var answer: Variant = _bridge.ask(name, args)
	handovers += 1
	return answer


## Logs a mistake of the game's, and fails the stretch as a script error would.
func complain(message: String) -> void:
	var script: Script = running.get_object().get_script() if running.is_valid() else null
	push_error(message if script == null else "%s (in %s of %s)" % [message, running.get_method(), script.resource_path])
	fail()


func fail() -> void:
	_has_failed = true


func begin() -> void:
	if _is_outermost():
		settle()
	else:
		flushing.emit()
	handovers += 1
	_starts.append(Vector3i(_effects.size(), _undos.size(), int(_has_failed)))
	_has_failed = false


## Returns whether the stretch counts.
func end() -> bool:
	var start: Vector3i = _starts.pop_back()
	var is_kept := _close(start)
	_has_failed = start.z != 0
	return is_kept


## Ends the stretch of the code that ran outside any. Inside one it does nothing.
func settle() -> void:
	if _is_outermost():
		_close(Vector3i.ZERO)
		_has_failed = false


## Whether the open stretch has failed, or has anything to commit or undo.
func has_entries() -> bool:
	return _has_failed or not (_effects.is_empty() and _undos.is_empty())


func _is_outermost() -> bool:
	return _starts.is_empty() and interruptions == 0 and _bridge.nesting == 0


func _close(start: Vector3i) -> bool:
	if not _has_failed:
		flushing.emit()
	var is_kept := not _has_failed
	if not is_kept:
		discarding.emit()
		_effects.resize(start.x)
		while _undos.size() > start.y:
			var undo: Callable = _undos.pop_back()
			undo.call()
	if _is_outermost():
		for effect in _effects:
			effect.call()
		_effects.clear()
		_undos.clear()
		settled.emit()
	return is_kept
