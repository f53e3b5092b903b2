extends RefCounted
## The gateway socket: opened on demand, shared by requests, let go when idle.

signal pushed(push: Dictionary)
signal closed

const _Arguments := preload("arguments.gd")
const _Dialer := preload("dialer.gd")
const _Frames := preload("../frames.gd")

const _IDLE_MSEC: int = 10_000
const _MAX_REQUEST_BYTES: int = 64 << 10
const _MAX_REPLY_BYTES: int = 4 << 20
## The gateway answers all that it began before these goodbyes, so the rest may be sent again.
const _HARMLESS_GOODBYES: Array[String] = ["shutting_down", "idle"]

var url: String
var certificate: X509Certificate
## Seconds to wait for the socket, and again for a reply.
var timeout: float = 30.0
## Keeps an idle socket, for its pushes.
var stays_open: bool = false

var _socket: WebSocketPeer
## Null unless it is at work.
var _dialer: _Dialer
var _dial_result: TickhallResult
var _last_id: int = 0
var _last_used: int = 0
## By request id: null while it waits, then its result.
var _replies: Dictionary[int, TickhallResult] = {}


func request(operation: String, arguments: Dictionary, token: String = "") -> TickhallResult:
	# Naming TickhallRoom here would make the client and the server's runtime compile as one, which takes more memory.
	if Engine.has_meta(&"tickhall_server"):
		return TickhallResult.failure("cancelled", "This script runs on the server, which does not connect. Check TickhallRoom.is_server() first.")
	var fault: String = _Arguments.fault_in(arguments)
	if not fault.is_empty():
		return TickhallResult.failure("bad_request", fault)
	var result: TickhallResult = await _exchange(operation, arguments, token)
	if result.code in _HARMLESS_GOODBYES:
		result = await _exchange(operation, arguments, token)
	return result


func poll() -> void:
	if _socket == null:
		return
	_socket.poll()
	while _socket != null and _socket.get_available_packet_count() > 0:
		_receive(_socket.get_packet().get_string_from_utf8())
	if _socket == null:
		return
	if _socket.get_ready_state() == WebSocketPeer.STATE_CLOSED:
		var code: String = _socket.get_close_reason()
		if code.is_empty():
			code = "connection_lost"
		_end(TickhallResult.failure(code, "%s closed the connection (%s). Try again." % [url, code]))
	elif not stays_open and _replies.is_empty() and Time.get_ticks_msec() - _last_used > _IDLE_MSEC:
		close()


func is_busy() -> bool:
	return _dialer != null or not _replies.is_empty()


func is_open() -> bool:
	return _socket != null


## Gives up a socket that has gone silent.
func break_off() -> void:
	_end(TickhallResult.failure("connection_lost", "%s has stopped answering. Try again." % url))


func close() -> void:
	if _dialer != null:
		_dialer.cancel()
	_end(TickhallResult.failure("cancelled", "The connection to the gateway was closed."))


func _exchange(operation: String, arguments: Dictionary, token: String) -> TickhallResult:
	_last_id += 1
	var id: int = _last_id
	var text: String = JSON.stringify(
		{"id": id, "op": operation, "token": token, "args": _Arguments.with_integers(arguments)}, "", false, true
	)
	if text.to_utf8_buffer().size() > _MAX_REQUEST_BYTES:
		return TickhallResult.failure("too_large", (
			"A request holds at most %d bytes. Send less." % _MAX_REQUEST_BYTES
		))
	var opened: TickhallResult = await _open()
	if not opened.ok:
		return opened
	_replies[id] = null
	if _socket == null or _socket.send_text(text) != OK:
		_end(TickhallResult.failure("connection_lost", "The connection to %s broke. Try again." % url))
	var waited: float = 0.0
	while _replies[id] == null:
		waited += await _Frames.next()
		poll()
		if _replies[id] == null and waited > timeout:
			_end(TickhallResult.failure("timeout", (
				"%s did not answer within %s s. Try again." % [url, timeout]
			)))
	var reply: TickhallResult = _replies[id]
	var _erased: bool = _replies.erase(id)
	_last_used = Time.get_ticks_msec()
	return reply


func _open() -> TickhallResult:
	if _dialer != null:
		while _dialer != null:
			var _seconds: float = await _Frames.next()
		return _dial_result
	poll()
	if _socket != null:
		return TickhallResult.success()
	_dialer = _Dialer.new()
	_dialer.certificate = certificate
	_dialer.timeout = minf(_dialer.timeout, timeout)
	_dialer.inbound_buffer_size = _MAX_REPLY_BYTES
	_dialer.outbound_buffer_size = 4 * _MAX_REQUEST_BYTES
	var dialled: String = url
	_dial_result = await _dialer.dial(dialled)
	_dialer = null
	if dialled != url:
		_dial_result = TickhallResult.failure("cancelled", "The server's URL was changed.")
	elif _dial_result.ok:
		_socket = _dial_result.value
		_last_used = Time.get_ticks_msec()
	return _dial_result


func _receive(text: String) -> void:
	var json: JSON = JSON.new()
	if json.parse(text) != OK or json.data is not Dictionary:
		_end(TickhallResult.failure("not_tickhall", (
			"%s does not speak Tickhall's protocol. Check the port and the path." % url
		)))
		return
	var message: Dictionary = json.data
	if message.has("goodbye"):
		_end(_failure(message["goodbye"]))
		return
	if message.has("push"):
		pushed.emit(type_convert(message["push"], TYPE_DICTIONARY))
		return
	var id: int = type_convert(message.get("id"), TYPE_INT)
	if not _replies.has(id):
		return
	if message.has("error"):
		_replies[id] = _failure(message["error"])
	else:
		_replies[id] = TickhallResult.success(type_convert(message.get("result"), TYPE_DICTIONARY))


func _failure(value: Variant) -> TickhallResult:
	var error: Dictionary = type_convert(value, TYPE_DICTIONARY)
	var retry_after: float = type_convert(error.get("retry_after"), TYPE_FLOAT)
	return TickhallResult.failure(
		str(error.get("code", "internal")), str(error.get("message", "")), retry_after
	)


func _end(cause: TickhallResult) -> void:
	if _socket != null:
		_socket.close()
		_socket.poll()
		_socket = null
	for id: int in _replies:
		if _replies[id] == null:
			_replies[id] = cause
	closed.emit()
