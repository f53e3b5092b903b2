extends RefCounted
## Calls and resumes the game's functions, each time as one stretch of the journal.

const _Journal := preload("journal.gd")
const _Bridge := preload("bridge.gd")
const _Save := preload("save.gd")
const _Saves := preload("saves.gd")
const _Values := preload("values.gd")

const SCRIPT_ERROR := {
	"code": "script_error",
	"message": "the room's script hit an error, so what it did was undone; the server's log has the file and line",
}
const _ABANDONED := {
	"code": "script_error",
	"message": "the room's script awaited an object that was freed, so it never answered",
}
## The bytes of other saves that are compared after each call.
const _SWEEP := 8192
## The script functions on the stack in [method _go_on], when the engine itself emitted the signal.
const _FRAMES_TO_GO_ON := 2

var _journal: _Journal
var _saves: _Saves
var _variadic: GDScript
var _waits: Dictionary[int, _Wait] = {}
var _tickets := 0


func _init(journal: _Journal, saves: _Saves, bridge: _Bridge, variadic: GDScript) -> void:
	_journal = journal
	_variadic = variadic
	_saves = saves
	bridge.serve("resume", _resume)


## Returns a result's failure as the server takes it, which is empty for a success.
static func failure_of(result: TickhallResult) -> Dictionary:
	return {} if result.ok else {"code": result.code, "message": result.message}


## Calls [param code], which may await. [param finish] gets what it returned, inside its last stretch.
## [param failed] gets a failure if a stretch is undone, which also stops the function, or if it can never end.
func run(code: Callable, args: Array, finish := Callable(), failed := Callable()) -> void:
	var running := _Run.new()
	running.code = code
	running.finish = finish
	running.failed = failed
	_run(running, args)


## Calls a hook that must answer at once. A hook refuses with a failure or with false.
func consult(code: Callable, args: Array) -> TickhallResult:
	var running := _Run.new()
	running.code = code
	running.must_not_await = true
	running.finish = check_failure
	if not _run(running, args):
		return _result_of(SCRIPT_ERROR, null)
	if running.value is TickhallResult:
		return running.value
	if running.value is bool and not running.value:
		return TickhallResult.failure("refused", "the room's rules do not allow that")
	return TickhallResult.success(running.value)


## Complains of a failure whose code cannot be sent.
func check_failure(returned: Variant) -> void:
	if returned is TickhallResult:
		var result: TickhallResult = returned
		if not result.ok and not _Values.is_name(result.code):
			_journal.complain('"%s" cannot be the code of a failure. Give a short code first: fail("no_gold", "You need more gold.")' % result.code.left(100))


## Sends a note whose first argument is a ticket, and waits until the server resumes that ticket.
## The caller goes on in a stretch of its own.
func wait_for(name: String, args: Array) -> TickhallResult:
	_tickets += 1
	var wait := _Wait.new()
	_waits[_tickets] = wait
	_journal.tell(name, [_tickets] + args)
	_journal.on_undo(_resume_later.bind(_tickets))
	return await wait.ended


func _run(running: _Run, args: Array) -> bool:
	var outer := _begin(running)
	if not args.is_empty() and args[0] is TickhallPlayer:
		var player: TickhallPlayer = args[0]
		_saves.watch(player._save)
	# A death stands when the code that caused it is undone, so its hook must go on.
	if running.failed.is_valid():
		_journal.on_undo(_stop.bind(running))
	_follow(running, running.code.callv(args))
	return _end(running, outer)


func _go_on(signal_args: Array, running: _Run) -> void:
	if running.suspended.is_empty():
		return
	# A script that emits the signal may hold the other half of a trade, so the two count together.
	var is_from_script := get_stack().size() > _FRAMES_TO_GO_ON
	_journal.interruptions += int(is_from_script)
	var outer := _begin(running)
	_journal.on_undo(_stop.bind(running))
	_resume_innermost(running, signal_args)
	if not _end(running, outer) and is_from_script:
		_journal.fail()
	_journal.interruptions -= int(is_from_script)


func _begin(running: _Run) -> Callable:
	_journal.begin()
	var outer := _journal.running
	_journal.running = running.code
	return outer


func _end(running: _Run, outer: Callable) -> bool:
	if not running.suspended.is_empty():
		_saves.pin(running.pinned)
	_saves.watch_room()
	_saves.sweep(_SWEEP)
	var is_kept := _journal.end()
	_journal.running = outer
	if not is_kept:
		# The rest of it would be half of what it meant to do.
		_stop(running)
	return is_kept


func _stop(running: _Run, failure := SCRIPT_ERROR) -> void:
	running.suspended.clear()
	if running.failed.is_valid():
		running.failed.call(failure)
	running.failed = Callable()


func _resume_innermost(running: _Run, args: Array) -> void:
	var resume: Callable = running.suspended.pop_back()
	if resume.get_object().call(&"is_valid", true):
		_follow(running, resume.callv(args))
	else:
		_stop(running, _ABANDONED)


func _follow(running: _Run, returned: Variant) -> void:
	var function: Object = returned if typeof(returned) == TYPE_OBJECT and is_instance_valid(returned) else null
	if _is_suspended(function):
		_take_over(running, function)
	elif running.suspended.is_empty():
		running.conclude(returned)
	else:
		_resume_innermost(running, [returned])


# Left to itself, Godot would resume the function and those that it awaits unseen, or lose them without a word.
func _take_over(running: _Run, function: Object) -> void:
	if running.must_not_await:
		_journal.complain("This hook must answer at once. Take the await out of it.")
	var awaited: Signal
	while _is_suspended(function):
		var connection: Dictionary = function.get_incoming_connections()[0]
		var resume: Callable = connection.callable
		running.suspended.append(resume)
		awaited = connection.signal
		awaited.disconnect(resume)
		function = awaited.get_object()
	var go_on: Callable = _variadic.call(&"gather", _go_on.bind(running))
	awaited.connect(go_on, CONNECT_ONE_SHOT)


static func _is_suspended(function: Object) -> bool:
	return function != null and function.is_class("GDScriptFunctionState")


func _resume_later(ticket: int) -> void:
	_resume.call_deferred(ticket, SCRIPT_ERROR, null)


func _resume(ticket: int, failure: Dictionary, value: Variant) -> void:
	var wait := _waits[ticket]
	_waits.erase(ticket)
	_journal.begin()
	wait.ended.emit(_result_of(failure, value))
	_journal.end()


static func _result_of(failure: Dictionary, value: Variant) -> TickhallResult:
	var code: String = failure.get("code", "")
	return TickhallResult.success(value) if code.is_empty() else TickhallResult.failure(code, str(failure.message))


# Only the signal that it awaits holds a run, so it is freed with that signal's object.
class _Run:
	var code: Callable
	var finish: Callable
	var failed: Callable
	var value: Variant
	## What resumes each function that awaits, the innermost last.
	var suspended: Array[Callable] = []
	var pinned: Array[_Save] = []
	var must_not_await := false

	func conclude(returned: Variant) -> void:
		value = returned
		if finish.is_valid():
			finish.call(value)

	func _notification(what: int) -> void:
		if what != NOTIFICATION_PREDELETE:
			return
		for save in pinned:
			save.pins -= 1
		if not suspended.is_empty() and failed.is_valid():
			failed.call(_ABANDONED)


class _Wait:
	@warning_ignore("unused_signal")
	signal ended(result: TickhallResult)
