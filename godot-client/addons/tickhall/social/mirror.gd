extends RefCounted
## Keeps a copy of one state of the server: it loads it when pushes start, and when one says that it has changed.

## The state is empty after a logout.
signal loaded(state: Dictionary)

const _Frames := preload("../frames.gd")
const _Pushes := preload("pushes.gd")
const _Retry := preload("../play/retry.gd")

var state: Dictionary = {}
var is_loading: bool = false

var _pushes: _Pushes
var _operation: String
var _kind: String
var _is_wanted: bool = false
## The count of calls for a load, and how many of them the last load came after.
var _asked: int = 0
var _answered: int = 0
var _result: TickhallResult


func _init(pushes: _Pushes, operation: String, kind: String) -> void:
	_pushes = pushes
	_operation = operation
	_kind = kind
	pushes.started.connect(invalidate)
	pushes.stopped.connect(_on_stopped)
	pushes.pushed.connect(_on_pushed)


## Keeps the state from now on. Until then, it is not loaded even if pushes come.
func want() -> void:
	if not _is_wanted:
		_is_wanted = true
		_pushes.want()
		if _pushes.is_listening:
			invalidate()


## Has the state loaded again, with no wait.
func invalidate() -> void:
	_asked += 1
	if _is_wanted and not is_loading:
		_load.call()


## Returns once the state is as new as this call. The result's value is the state.
func reload() -> TickhallResult:
	_is_wanted = true
	invalidate()
	var wanted: int = _asked
	while _answered < wanted:
		var _seconds: float = await _Frames.next()
	return _result


## Like [method reload], with a result for the game.
func refresh() -> TickhallResult:
	return _for_game(await reload())


## Calls an operation, and returns a result for the game once the state shows what it did.
func change(operation: String, arguments: Dictionary = {}) -> TickhallResult:
	want()
	var result: TickhallResult = await _pushes.request(operation, arguments)
	if result.ok:
		var _reloaded: TickhallResult = await reload()
	return _for_game(result)


static func _for_game(result: TickhallResult) -> TickhallResult:
	return TickhallResult.success() if result.ok else result._or_warning()


func _load() -> void:
	is_loading = true
	var must_retry: bool = false
	while _answered < _asked or must_retry:
		var asked: int = _asked
		_result = await _pushes.request(_operation)
		_answered = asked
		must_retry = not _result.ok and _Retry.is_temporary(_result)
		if _result.ok:
			state = _result.value
			loaded.emit(state)
		var wait: float = maxf(_result.retry_after, 1.0) if must_retry else 0.0
		while wait > 0.0 and _answered == _asked and not _pushes.is_closed:
			wait -= await _Frames.next()
	is_loading = false


func _on_pushed(kind: String, _body: Dictionary) -> void:
	if kind == _kind:
		invalidate()


func _on_stopped() -> void:
	if not state.is_empty():
		state = {}
		loaded.emit(state)
