extends RefCounted
## Numbered messages, both ways. Each is delivered once and in order, however
## often the socket under it is replaced.

## A record for the socket. If there is none, it comes again after [method resend].
signal posted(record: PackedByteArray)
signal note_arrived(name: String, value: Variant)
signal packets_arrived(bytes: PackedByteArray)
signal note_failed(code: String, message: String)

const _Callers := preload("../callers.gd")
const _Frames := preload("../frames.gd")
const _Message := preload("message.gd")
const _Wire := preload("wire.gd")

# Under the burst that a server allows, so that a resend cannot trip its rate limit.
const _LEAST_OUTBOX_BYTES: int = 256 << 10
const _MOST_OUTBOX_MESSAGES: int = 1000
const _MOST_HELD_BYTES: int = 16 << 20
const _TRAVEL_NOTE: String = "@move"

## The most bytes in a message's body. The server states it.
var max_message: int = 64 << 10
## How many messages have come.
var received: int = 0
## The server's order to go to another room, if it gave one.
var travel_order: Dictionary = {}
## Set as the game closes. Its nodes are out of the tree but not yet freed, and must not resume.
var is_exiting: bool = false

var _acknowledged: int = 0
var _outbox: Array[PackedByteArray] = []
# The name of each record in the outbox that is a note, and "" for the others.
var _note_names: Array[String] = []
var _outbox_bytes: int = 0
var _held: Array[_Message] = []
var _held_bytes: int = 0
var _requests: Dictionary[int, _Request] = {}


func post(kind: _Wire.Kind, name: String, body: PackedByteArray) -> TickhallResult:
	var refusal: TickhallResult = _check(kind, name, body)
	if refusal != null:
		return refusal
	var number: int = _next_number()
	var request_id: int = number if kind == _Wire.Kind.REQUEST else 0
	var record: PackedByteArray = _Wire.message(number, kind, request_id, name, body)
	_outbox.append(record)
	_note_names.append(name if kind == _Wire.Kind.NOTE else "")
	_outbox_bytes += record.size()
	posted.emit(record)
	return TickhallResult.success()


func request(name: String, value: Variant, timeout: float) -> TickhallResult:
	var id: int = _next_number()
	var sent: TickhallResult = post(_Wire.Kind.REQUEST, name, var_to_bytes(value))
	if not sent.ok:
		return sent
	_requests[id] = _Request.new(name, timeout)
	_Callers.note(_requests[id].settled)
	var result: TickhallResult = await _requests[id].settled
	if is_exiting:
		var _seconds: float = await _Frames.next()
	return result


func acknowledge(count: int) -> void:
	while _acknowledged < count and not _outbox.is_empty():
		var record: PackedByteArray = _outbox.pop_front()
		_note_names.pop_front()
		_outbox_bytes -= record.size()
		_acknowledged += 1


func resend() -> void:
	for record: PackedByteArray in _outbox:
		posted.emit(record)


## Takes a message in, and returns false if one before it is missing.
func receive(number: int, kind: int, request_id: int, name: String, body: PackedByteArray) -> bool:
	if number != received + 1:
		return number <= received
	received = number
	if kind == _Wire.Kind.NOTE and name == _TRAVEL_NOTE:
		travel_order = bytes_to_var(body)
	else:
		_held.append(_Message.new(kind, request_id, name, body))
		_held_bytes += body.size()
	return true


## Hands over what has come. While a scene loads, only answers to requests are
## handed over, since the scene may be waiting for one.
func deliver(loading: bool) -> void:
	if loading and _held_bytes <= _MOST_HELD_BYTES:
		for message: _Message in _held.duplicate():
			if message.request_id != 0:
				_held.erase(message)
				_hand_over(message)
		return
	while not _held.is_empty():
		var message: _Message = _held.pop_front()
		_hand_over(message)


## Counts time against every request that waits.
func age(seconds: float) -> void:
	for id: int in _requests.keys():
		var waiting: _Request = _requests.get(id)
		if waiting == null:
			continue
		waiting.waited += seconds
		if waiting.waited > waiting.timeout:
			_settle(id, TickhallResult.failure("timeout", (
				'The server did not answer "%s" within %s s. ' % [waiting.name, waiting.timeout]
				+ "It may still do the work. Raise request_timeout for a slow handler."
			)))


## Reports the notes that were refused, and those that the server never confirmed.
## Call it when they can no longer be sent.
func fail_notes(cause: TickhallResult) -> void:
	var names: Array[String] = _note_names.duplicate()
	_note_names.fill("")
	if is_exiting:
		return
	for message: _Message in _held.duplicate():
		if message.kind == _Wire.Kind.FAILURE:
			_held.erase(message)
			_hand_over(message)
	for name: String in names:
		if name != "":
			note_failed.emit(cause.code, '"%s" may not have arrived: %s' % [name, cause.message])


## Fails every request that waits, and delivers nothing more.
func close(cause: TickhallResult) -> void:
	_held.clear()
	for id: int in _requests.keys():
		_settle(id, cause)


func _next_number() -> int:
	return _acknowledged + _outbox.size() + 1


func _check(kind: _Wire.Kind, name: String, body: PackedByteArray) -> TickhallResult:
	var name_size: int = name.to_utf8_buffer().size()
	if kind != _Wire.Kind.PACKETS and (name_size == 0 or name_size > _Wire.MAX_NAME_BYTES):
		return TickhallResult.failure("bad_request", (
			"A message's name must have 1 to %d bytes, and this one has %d."
			% [_Wire.MAX_NAME_BYTES, name_size]
		))
	if body.size() > max_message:
		return TickhallResult.failure("too_large", (
			'The message "%s" has %d bytes, and the limit is %d. ' % [name, body.size(), max_message]
			+ "Send less, or raise the server's --max-message."
		))
	var room: int = maxi(_LEAST_OUTBOX_BYTES, 4 * max_message)
	if _outbox_bytes + body.size() > room or _outbox.size() >= _MOST_OUTBOX_MESSAGES:
		return TickhallResult.failure("send_queue_full", (
			'The message "%s" was not sent: at most %d messages and %d bytes may wait '
			% [name, _MOST_OUTBOX_MESSAGES, room]
			+ "for the server to confirm them. Send less, or wait for the connection."
		))
	return null


func _hand_over(message: _Message) -> void:
	_held_bytes -= message.body.size()
	match message.kind:
		_Wire.Kind.NOTE:
			note_arrived.emit(message.name, bytes_to_var(message.body))
		_Wire.Kind.PACKETS:
			packets_arrived.emit(message.body)
		_Wire.Kind.REPLY:
			_settle(message.request_id, TickhallResult.success(bytes_to_var(message.body)))
		_Wire.Kind.FAILURE:
			var why: String = message.body.get_string_from_utf8()
			if message.request_id == 0:
				note_failed.emit(message.name, why)
			else:
				_settle(message.request_id, TickhallResult.failure(message.name, why))


func _settle(id: int, result: TickhallResult) -> void:
	var waiting: _Request = _requests.get(id)
	if _requests.erase(id):
		waiting.settle(result)


class _Request:
	signal settled(result: TickhallResult)

	var name: String
	var timeout: float
	var waited: float = 0.0

	func _init(called: String, seconds: float) -> void:
		name = called
		timeout = seconds

	func settle(result: TickhallResult) -> void:
		settled.emit(result)
