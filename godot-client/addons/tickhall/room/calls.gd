extends RefCounted
## Calls and resumes the game's functions, each time as one stretch of the journal.

const _Journal := preload("journal.gd")
const _Link := preload("link.gd")
const _Save := preload("save.gd")
const _Saves := preload("saves.gd")
const _Values := preload("values.gd")

const SCRIPT_ERROR := {
	"code": "script_error",
	"message": "the room's script hit an error, so what it did was undone; the server's log has the file and line",
}
const _ABANDONED := {
	"code": "script_error",
	"message": "the room's script awaited a signal of an object that was freed, so it never answered",
}
## The bytes of other saves that are compared after each call.
const _SWEEP := 8192

var _journal: _Journal
var _saves: _Saves
var _waits: Dictionary[int, _Wait] = {}
var _tickets := 0


func _init(journal: _Journal, saves: _Saves, link: _Link) -> void:
	_journal = journal
	_saves = saves
	link.serve("resume", _resume)


## Returns a result's failure as the server takes it, which is empty for a success.
static func failure_of(result: TickhallResult) -> Dictionary:
	return {} if result.ok else {"code": result.code, "message": result.message}


## Calls [param code], which may await. [param finish] gets what it returned, inside its last stretch.
## [param failed] gets a failure if that or the first stretch is undone, or the function never ends.
func run(code: Callable, args: Array, finish := Callable(), failed := Callable()) -> void:
	var running := _Run.new()
	running.finish = finish
	running.failed = failed
	_run(running, code, args)


## Calls a hook that must answer at once. A hook refuses with a failure or with false.
func consult(code: Callable, args: Array) -> TickhallResult:
	var running := _Run.new()
	running.must_not_await = true
	running.finish = check_failure
	if not _run(running, code, args):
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


func _run(running: _Run, code: Callable, args: Array) -> bool:
	_journal.begin()
	var outer := _journal.running
	_journal.running = code
	if not args.is_empty() and args[0] is TickhallPlayer:
		var player: TickhallPlayer = args[0]
		_saves.watch(player._save)
	if running.failed.is_valid():
		_journal.on_undo(running.failed.bind(SCRIPT_ERROR))
	var returned: Variant = code.callv(args)
	var function: Object = returned if typeof(returned) == TYPE_OBJECT and is_instance_valid(returned) else null
	if function == null or not function.is_class("GDScriptFunctionState"):
		running.conclude(returned)
	else:
		# An await here would keep the function alive when the object that it waits for is freed.
		function.connect(&"completed", _complete.bind(running, code))
		running.pinned = _saves.pin()
		if running.must_not_await:
			_journal.complain("This hook must answer at once. Take the await out of it.")
	_saves.sweep(_SWEEP)
	running.is_undone = not _journal.end()
	_journal.running = outer
	return not running.is_undone


func _complete(returned: Variant, running: _Run, code: Callable) -> void:
	running.has_returned = true
	var outer := _journal.running
	_journal.running = code
	if running.failed.is_valid():
		_journal.on_undo(running.failed.bind(SCRIPT_ERROR))
	if running.is_undone:
		# The rest of it would be half of what it meant to do.
		_journal.fail()
	else:
		running.conclude(returned)
	_saves.sweep(_SWEEP)
	_journal.settle()
	_journal.running = outer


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


# Only its suspended function holds a run, so it is freed when Godot drops that.
class _Run:
	var finish: Callable
	var failed: Callable
	var value: Variant
	var pinned: Array[_Save] = []
	var must_not_await := false
	var has_returned := false
	var is_undone := false

	func conclude(returned: Variant) -> void:
		value = returned
		has_returned = true
		if finish.is_valid():
			finish.call(value)

	func _notification(what: int) -> void:
		if what != NOTIFICATION_PREDELETE:
			return
		for save in pinned:
			save.pins -= 1
		if not has_returned and failed.is_valid():
			failed.call(_ABANDONED)


class _Wait:
	@warning_ignore("unused_signal")
	signal ended(result: TickhallResult)
