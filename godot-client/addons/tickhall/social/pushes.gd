extends RefCounted
## Keeps the gateway socket listening for pushes, from when the game first uses what needs them.

signal pushed(kind: String, body: Dictionary)
## Listening has begun, and pushes may have been missed, so all state must be loaded.
signal started
## The login has ended, or another has taken its place.
signal stopped

const _Frames := preload("../frames.gd")
const _Retry := preload("../play/retry.gd")

## The gateway sends something every 3 s.
const _SILENCE_SECONDS: float = 10.0
## For how long a request is repeated after temporary errors.
const _PATIENCE_SECONDS: float = 15.0
## The wait after a refusal that a repeat is unlikely to mend, such as "turned_off".
const _REFUSED_SECONDS: float = 60.0

var is_wanted: bool = false
var is_listening: bool = false
## Set as the game closes, so that nothing waits any longer.
var is_closed: bool = false

var _account: TickhallAccount
## The account that the cursor and all loaded state belong to, or 0.
var _listener: int = 0
var _cursor: Variant = null
var _is_asking: bool = false
var _is_refused: bool = false
var _retry: _Retry = _Retry.new()
var _ask_in: float = 0.0
var _silence: float = 0.0
var _polled_at: int = 0


func _init(account: TickhallAccount) -> void:
	_account = account
	account._channel.pushed.connect(_on_push)
	account._channel.closed.connect(_on_closed)
	account.logged_in.connect(_on_login_changed)
	account.logged_out.connect(_on_login_changed.unbind(2))


## Listens from now on, whenever a player is logged in.
func want() -> void:
	is_wanted = true


func poll() -> void:
	if is_closed or not is_wanted or not _account.is_logged_in:
		return
	# A game that was frozen could not read, so its silence is not the gateway's.
	var seconds: float = minf((Time.get_ticks_usec() - _polled_at) / 1e6, _Frames.LONGEST)
	_polled_at = Time.get_ticks_usec()
	_silence += seconds
	_ask_in -= seconds
	if is_listening:
		if _silence > _SILENCE_SECONDS:
			_account._channel.break_off()
	elif not _is_asking and _ask_in <= 0.0:
		_listen.call()


## Calls an operation that is safe to repeat, once its pushes would be heard.
func request(operation: String, arguments: Dictionary = {}) -> TickhallResult:
	want()
	await _account._wait_for_login()
	var asker: int = _account.id
	var retry: _Retry = _Retry.new()
	var give_up: int = Time.get_ticks_msec() + int(_PATIENCE_SECONDS * 1000.0)
	while _is_about_to_listen() and Time.get_ticks_msec() < give_up:
		poll()
		var _seconds: float = await _Frames.next()
	while _is_still(asker):
		var result: TickhallResult = await _account._request(operation, arguments)
		# A reply that came in the last frame must start no new wait as the game closes.
		if is_closed or _account.id not in [0, asker]:
			break
		var wait: float = 0.0 if result.ok else retry.next_wait(result)
		if result.ok or not _Retry.is_temporary(result) or Time.get_ticks_msec() + wait * 1000.0 > give_up:
			return result
		while wait > 0.0 and _is_still(asker):
			wait -= await _Frames.next()
	return _account._overtaken()


func _is_about_to_listen() -> bool:
	return _account.is_logged_in and not (is_listening or _is_refused or is_closed) and (_is_asking or _ask_in <= 0.0)


func _is_still(asker: int) -> bool:
	return _account.id == asker and not is_closed


func _listen() -> void:
	_is_asking = true
	var asker: int = _account.id
	var result: TickhallResult = await _account._request("listen", {} if _cursor == null else {"cursor": _cursor})
	# The reply may overtake the push that starts the stream.
	var waited: float = 0.0
	while result.ok and not is_listening and _is_still(asker) and _account._channel.is_open() and waited < _SILENCE_SECONDS:
		waited += await _Frames.next()
	_is_asking = false
	if is_listening or _account.id != asker:
		return
	_is_refused = not result.ok and not _Retry.is_temporary(result) and result.code != "cancelled"
	_ask_in = _REFUSED_SECONDS if _is_refused else _retry.next_wait(result)


func _on_push(push: Dictionary) -> void:
	var kind: String = str(push.get("kind"))
	var body: Dictionary = type_convert(push.get("body"), TYPE_DICTIONARY)
	if kind == "start":
		var account: int = type_convert(body.get("account"), TYPE_INT)
		_set_listening(account == _account.id)
	if not is_listening:
		return
	var is_first: bool = _cursor == null
	_cursor = type_convert(push.get("cursor"), TYPE_INT)
	_silence = 0.0
	match kind:
		"start":
			_is_refused = false
			if is_first or not body.get("resumed"):
				started.emit()
		"idle":
			_retry = _Retry.new()
		"stop":
			_on_closed()
		_:
			pushed.emit(kind, body)


func _on_closed() -> void:
	if is_listening:
		_set_listening(false)
		_ask_in = _retry.next_wait(TickhallResult.success())


func _on_login_changed() -> void:
	if _listener == _account.id:
		return
	var had_state: bool = _listener != 0
	_listener = _account.id
	_cursor = null
	_ask_in = 0.0
	_is_refused = false
	_set_listening(false)
	if had_state:
		stopped.emit()


func _set_listening(listening: bool) -> void:
	is_listening = listening
	_account._channel.stays_open = listening
