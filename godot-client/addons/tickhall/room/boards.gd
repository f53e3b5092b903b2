extends RefCounted
## Reads leaderboards for a script, and hands it the ends of their periods.

const _Runtime := preload("runtime.gd")

var _runtime: _Runtime


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	runtime.bridge.serve("period_end", _end_period)


func read(query: Dictionary) -> TickhallResult:
	return await _runtime.calls.wait_for("leaderboard", [query])


# The hooks of all the level's scripts count together, since the server runs them all again after an error.
func _end_period(board: String, reply: Dictionary) -> bool:
	_runtime.journal.begin()
	for code in _runtime.hooks.named("_on_period_end"):
		var standings := TickhallLeaderboard._standings_of(reply.duplicate(true))
		if not _runtime.calls.consult(code, [board, standings.rows, standings.period]).ok:
			_runtime.journal.fail()
	return _runtime.journal.end()
