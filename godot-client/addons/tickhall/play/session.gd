extends RefCounted
## A seat in one room. It outlives its sockets: [method resume] gives it a new one.

## A socket is no longer in use, and needs polling until it has closed.
signal socket_retired(socket: _Socket)
## The game has had its turn in this frame, and the socket is about to be written.
signal flushing
## The seat is being given up. What is posted now still goes out.
signal closing(cause: TickhallResult)

const _ClockSampler := preload("clock_sampler.gd")
const _Dialer := preload("../account/dialer.gd")
const _Frames := preload("../frames.gd")
const _Socket := preload("socket.gd")
const _Mailbox := preload("mailbox.gd")
const _Payload := preload("../movement/payload.gd")
const _Snapshot := preload("snapshot.gd")
const _View := preload("view.gd")
const _Wire := preload("wire.gd")

# A server may wait 20 s for the one that last held the player's save.
const _WELCOME_SECONDS: float = 30.0
const _RESUME_SECONDS: float = 4.0
const _ACK_INTERVAL_USEC: int = 200_000

var url: String
var certificate: X509Certificate
var details: Dictionary = {}
var start_usec: int = 0
var view: _View
var mailbox: _Mailbox = _Mailbox.new()
## Why there is no socket, or null.
var fault: TickhallResult
## Until this is set, entities are not announced and messages wait.
var is_shown: bool = false
var socket: _Socket

var _sampler: _ClockSampler
var _dialer: _Dialer
var _is_welcomed: bool = false
var _has_snapshot: bool = false
var _is_ready: bool = false
var _is_over: bool = false
var _acked_at: int = 0


func _init(server_url: String, sampler: _ClockSampler, trusted: X509Certificate) -> void:
	url = server_url
	_sampler = sampler
	certificate = trusted
	view = _View.new(sampler.clock)
	view.decoder.welcomed.connect(_on_welcome)
	view.decoder.said_goodbye.connect(_fail)
	view.decoder.snapshot_read.connect(_on_snapshot)
	view.decoder.messaged.connect(_on_message)
	view.decoder.ponged.connect(sampler.ponged)
	view.decoder.resync_asked.connect(sampler.clock._resync)
	view.decoder.acknowledged.connect(mailbox.acknowledge)
	mailbox.posted.connect(send)


## Returns once the clock is ready and the first snapshot is in.
func open(ticket: String) -> TickhallResult:
	var result: TickhallResult = await _connect(
		_Wire.ticket(ticket, _Payload.VERSION), _WELCOME_SECONDS
	)
	if not result.ok:
		return result
	return await wait_for(func() -> bool: return _sampler.clock.is_ready, _WELCOME_SECONDS)


func resume() -> TickhallResult:
	var token: String = details.get("resume", "")
	return await _connect(_Wire.resume(token, mailbox.received), _RESUME_SECONDS)


## Waits until a condition holds, the socket fails or the time is up.
func wait_until(condition: Callable, seconds: float) -> void:
	var waited: float = 0.0
	while fault == null and waited <= seconds and not condition.call():
		waited += await _Frames.next()


## Like [method wait_until], but running out of time is a fault.
func wait_for(condition: Callable, seconds: float) -> TickhallResult:
	await wait_until(condition, seconds)
	if fault == null and not condition.call():
		_fail("timeout", "The game server did not answer within %s s. Try again." % seconds)
	return TickhallResult.success() if fault == null else fault


## Queues a record. With no socket it is dropped; the mailbox sends its own again.
func send(record: PackedByteArray) -> void:
	if socket != null and _is_welcomed:
		socket.queue(record, mailbox.max_message)


func say_ready() -> void:
	if not _is_ready:
		_is_ready = true
		send(_Wire.bare(_Wire.Client.READY))


## Reads all that has come. No code of the game's runs in here but a property's signal.
func poll() -> void:
	while socket != null:
		var frames: Array[PackedByteArray] = socket.receive()
		if frames.is_empty():
			_keep_alive()
			return
		for frame: PackedByteArray in frames:
			var problem: String = view.decoder.read(frame) if socket != null else ""
			if not problem.is_empty():
				_fail("bad_frame", (
					"The server sent what this add-on cannot read (%s). " % problem
					+ "Use the add-on that came with the server."
				))


## Writes what the frame has queued.
func flush() -> void:
	flushing.emit()
	if socket != null:
		socket.flush_when_due()


## Whether the room carries Godot's own multiplayer, and has no world.
func is_relay() -> bool:
	return details.get("mode") == "relay"


## Gives up the seat, and ends all that waits with [param cause].
func close(cause: TickhallResult) -> void:
	_is_over = true
	closing.emit(cause)
	if _dialer != null:
		_dialer.cancel()
	if socket != null:
		socket.send_now(_Wire.bare(_Wire.Client.LEAVE))
	else:
		mailbox.fail_notes(cause)
	_fail(cause.code, cause.message)
	view.timeline.roster.close()
	mailbox.close(cause)


func _connect(first: PackedByteArray, seconds: float) -> TickhallResult:
	_dialer = _Dialer.new()
	_dialer.certificate = certificate
	_dialer.timeout = minf(_dialer.timeout, seconds)
	_dialer.inbound_buffer_size = _Wire.MAX_SERVER_FRAME
	_dialer.outbound_buffer_size = _Wire.MAX_SERVER_FRAME
	var dialled: TickhallResult = await _dialer.dial(url)
	if _is_over:
		return fault
	if not dialled.ok:
		return dialled
	var peer: WebSocketPeer = dialled.value
	socket = _Socket.new(peer)
	fault = null
	_has_snapshot = false
	_sampler.connected(url)
	socket.send_now(first)
	return await wait_for(func() -> bool: return _has_snapshot, seconds)


func _keep_alive() -> void:
	var dead: TickhallResult = socket.fault()
	if dead != null:
		_fail(dead.code, dead.message)
		return
	var now: int = Time.get_ticks_usec()
	if now - _acked_at >= _ACK_INTERVAL_USEC and _has_snapshot:
		_acked_at = now
		send(_Wire.ack(view.decoder.tick, mailbox.received))
	var ping: PackedByteArray = _sampler.due_ping()
	if not ping.is_empty():
		socket.send_now(ping)


func _fail(code: String, message: String) -> void:
	if fault == null:
		fault = TickhallResult.failure(code, message)
		# A scripted room gets a new Godot, so it is worth joining again.
		if code == "room_crashed" and details.get("scripted", false):
			fault.retry_after = 0.1
	_is_welcomed = false
	if socket != null:
		socket.close()
		socket_retired.emit(socket)
		socket = null


func _on_welcome(room_start_usec: int, received: int, told: Dictionary) -> void:
	_is_welcomed = true
	start_usec = room_start_usec
	details = told
	_sampler.welcomed(str(details.get("server", "")))
	mailbox.max_message = details.get("max_message", mailbox.max_message)
	mailbox.acknowledge(received)
	if _is_ready:
		send(_Wire.bare(_Wire.Client.READY))
	mailbox.resend()


func _on_snapshot(_snapshot: _Snapshot) -> void:
	_has_snapshot = true


func _on_message(number: int, kind: int, request_id: int, name: String, body: PackedByteArray) -> void:
	# A browser drops what a hidden tab does not read. Resuming sends it again.
	if not mailbox.receive(number, kind, request_id, name, body):
		_fail("connection_lost", "A message from the server went missing.")
