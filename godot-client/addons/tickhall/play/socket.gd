extends RefCounted
## One open play socket. It packs records into few frames, and notices silence.

const SILENCE_USEC: int = 6_000_000
## The status with which a server closes when its GOODBYE went unanswered.
const GOODBYE_STATUS: int = 4000

# However fast the game runs, this keeps it under the server's 200 frames a second.
const _FLUSH_INTERVAL_USEC: int = 6_000
const _CLOSING_USEC: int = 2_000_000

var bytes_received: int = 0
var bytes_sent: int = 0

var _peer: WebSocketPeer
var _frame: PackedByteArray = PackedByteArray()
var _flushed_at: int = 0
var _heard_at: int = Time.get_ticks_usec()
var _closed_at: int = 0


func _init(peer: WebSocketPeer) -> void:
	_peer = peer


## Records are packed into frames of up to [param full_frame] bytes. A larger one goes alone.
func queue(record: PackedByteArray, full_frame: int) -> void:
	if _frame.size() + record.size() > full_frame:
		flush()
	_frame.append_array(record)


## For a small record, which a server always has room for.
func send_now(record: PackedByteArray) -> void:
	_frame.append_array(record)
	flush()


func flush() -> void:
	if _frame.is_empty() or _peer.get_ready_state() != WebSocketPeer.STATE_OPEN:
		return
	if _peer.get_current_outbound_buffered_amount() + _frame.size() > _peer.outbound_buffer_size:
		_peer.close(-1)
	elif _peer.send(_frame) == OK:
		bytes_sent += _frame.size()
	_frame.clear()
	_flushed_at = Time.get_ticks_usec()


func flush_when_due() -> void:
	if Time.get_ticks_usec() - _flushed_at >= _FLUSH_INTERVAL_USEC:
		flush()


## Returns the frames of one poll. A backlog takes several, so call until none come.
func receive() -> Array[PackedByteArray]:
	var frames: Array[PackedByteArray] = []
	_peer.poll()
	while _peer.get_ready_state() == WebSocketPeer.STATE_OPEN and _peer.get_available_packet_count():
		frames.append(_peer.get_packet())
		bytes_received += frames[-1].size()
		_heard_at = Time.get_ticks_usec()
	return frames


## Returns why the socket is dead, or null while it lives.
func fault() -> TickhallResult:
	if _peer.get_ready_state() == WebSocketPeer.STATE_CLOSED:
		if _peer.get_close_code() == GOODBYE_STATUS:
			var code: String = _peer.get_close_reason()
			return TickhallResult.failure(code, "The server ended the session (%s)." % code)
		return TickhallResult.failure("connection_lost", "The connection to the server was lost.")
	if Time.get_ticks_usec() - _heard_at > SILENCE_USEC:
		return TickhallResult.failure("connection_lost", "The server has gone silent.")
	return null


## Sends what waits, and starts to close. Call [method has_closed] until it is true.
func close() -> void:
	flush()
	_peer.close()
	_closed_at = Time.get_ticks_usec()


func has_closed() -> bool:
	_peer.poll()
	if Time.get_ticks_usec() - _closed_at > _CLOSING_USEC:
		_peer.close(-1)
	return _peer.get_ready_state() == WebSocketPeer.STATE_CLOSED
