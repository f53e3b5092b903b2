class_name TickhallPeer
extends MultiplayerPeerExtension
## A room as a peer for Godot's own multiplayer API: RPCs, spawners and synchronizers.
##
## [codeblock]
## var result := await Tickhall.join("relay", {"create": true})
## if result.ok:
##     multiplayer.multiplayer_peer = Tickhall.multiplayer_peer()
## [/codeblock]
## Whoever made the room is peer 1. A peer keeps its id while it reconnects.

const _Budget := preload("budget.gd")
const _Inbox := preload("inbox.gd")
const _Outbox := preload("outbox.gd")
const _Session := preload("../play/session.gd")

const _LAST_CHANNEL: int = 255
const _MOST_WAITING_BYTES: int = 16 << 20
const _LEAVERS_REMEMBERED: int = 256
# However fast the game runs, this keeps it under the server's 200 messages a second.
const _FLUSH_INTERVAL_USEC: int = 6_500

## Why the connection ended, for a handler of [signal MultiplayerAPI.server_disconnected].
## Its code is [code]"host_left"[/code] or [code]"kicked"[/code], say. Null until then. Read only.
var end_reason: TickhallResult
## Whether peer 1 is a dedicated host, and so not a player. Read only.
var has_dedicated_host: bool = false

var _session: _Session
var _end_play: Callable
var _is_replacing: Callable
var _inbox: _Inbox = _Inbox.new()
var _outbox: _Outbox
var _budget: _Budget
var _status: ConnectionStatus = CONNECTION_CONNECTING
var _id: int = 0
var _identities: Dictionary[int, Dictionary] = {}
var _leavers: Array[int] = []
# The peers that were signalled as connected: the players for a host, the host for a player.
var _connected_peers: Array[int] = []
var _target: int = TARGET_PEER_BROADCAST
var _mode: TransferMode = TRANSFER_MODE_RELIABLE
var _channel: int = 0
var _is_refusing: bool = false
# The accounts that left while the room was locked. The server lets in again only one whose game crashed.
var _may_return: Array[int] = []
var _was_assigned: bool = false
var _may_hold_end: bool = true
var _flushed_at: int = 0


func _init(session: _Session, end_play: Callable, is_replacing: Callable) -> void:
	_session = session
	_is_replacing = is_replacing
	_end_play = end_play
	_outbox = _Outbox.new(session.mailbox)
	var rate: float = session.details.get("byte_rate", 0.0)
	var burst: float = session.details.get("byte_burst", 0.0)
	_budget = _Budget.new(rate, burst, Time.get_ticks_usec())
	session.mailbox.posted.connect(_budget.spend)
	session.mailbox.packets_arrived.connect(_inbox.add_packets)
	session.mailbox.note_arrived.connect(_on_note)
	session.flushing.connect(_on_frame_end)
	session.closing.connect(_on_closing)


## Returns who a peer is, as the server verified: [code]account[/code], [code]name[/code],
## [code]guest[/code] and [code]staff[/code]. It still answers for a peer who has just
## left. For an unknown id it is empty.
func identity(peer_id: int) -> Dictionary:
	var known: Dictionary = _identities.get(peer_id, {})
	return known.duplicate()


## Removes a player, who reads [param message] in [member end_reason]. Only the host may.
## Unlike [method SceneMultiplayer.disconnect_peer], it leads to [code]peer_disconnected[/code].
func kick(peer_id: int, message: String = "") -> void:
	if _is_server():
		_outbox.add_order("@kick", {"peer": peer_id, "message": message.left(500)})
	else:
		push_error("Tickhall: only the host, peer 1, can remove a player.")


func _poll() -> void:
	_was_assigned = _was_assigned or peer_connected.has_connections()
	if end_reason == null:
		# Godot polls before any node's turn, so what waited for the seat's would be a frame late.
		_session.poll()
		_session.mailbox.deliver(false)
	# Godot takes an end in the poll that connected for a failure to connect.
	var may_end: bool = _status == CONNECTION_CONNECTED or _inbox.is_empty()
	while _status != CONNECTION_DISCONNECTED:
		var change: int = _inbox.take_change()
		if change == 0:
			break
		_announce(change)
	if may_end and end_reason != null and _inbox.is_empty():
		while not _connected_peers.is_empty() and (_is_server() or not _holds_end()):
			peer_disconnected.emit(_connected_peers.pop_back())
		_status = CONNECTION_DISCONNECTED


func _close() -> void:
	_status = CONNECTION_DISCONNECTED
	_connected_peers.clear()
	_inbox = _Inbox.new()
	_end("left", "This peer was closed.")


func _disconnect_peer(peer_id: int, force: bool) -> void:
	if peer_id == TARGET_PEER_SERVER and not _is_server():
		_close()
		return
	kick(peer_id)
	_inbox.ignore(peer_id)
	if force:
		_connected_peers.erase(peer_id)


func _put_packet_script(content: PackedByteArray) -> Error:
	if content.size() > _get_max_packet_size():
		push_error(
			"Tickhall: a packet of %d bytes was not sent, since the limit is %d. "
			% [content.size(), _get_max_packet_size()]
			+ "Send less at once, or raise the server's --max-message."
		)
		return ERR_OUT_OF_MEMORY
	if content.is_empty() or _channel < 0 or _channel > _LAST_CHANNEL:
		push_error("Tickhall: a packet needs content, and a channel from 0 to %d." % _LAST_CHANNEL)
		return ERR_INVALID_PARAMETER
	if _get_connection_status() == CONNECTION_DISCONNECTED:
		return ERR_UNCONFIGURED
	# An unreliable packet would be stale by the time that a lost or full socket could take it.
	var is_flowing: bool = _session.socket != null and _outbox.waiting_bytes < _session.mailbox.max_message
	if end_reason == null and (_mode == TRANSFER_MODE_RELIABLE or (is_flowing and _budget.allows_unreliable(content))):
		_outbox.add_packet(_target, _mode, _channel, content)
	return OK


func _get_packet_script() -> PackedByteArray:
	return _inbox.take_packet()


func _get_available_packet_count() -> int:
	return _inbox.packet_count()


func _get_packet_peer() -> int:
	return _inbox.peek().sender


func _get_packet_channel() -> int:
	return _inbox.peek().channel


func _get_packet_mode() -> TransferMode:
	return _inbox.peek().mode


func _get_max_packet_size() -> int:
	return _session.mailbox.max_message - _Outbox.HEADER_BYTES


func _set_target_peer(peer_id: int) -> void:
	_target = peer_id


func _set_transfer_channel(channel: int) -> void:
	_channel = channel


func _get_transfer_channel() -> int:
	return _channel


func _set_transfer_mode(mode: TransferMode) -> void:
	_mode = mode


func _get_transfer_mode() -> TransferMode:
	return _mode


func _set_refuse_new_connections(refuse: bool) -> void:
	_is_refusing = refuse
	if not refuse:
		_may_return.clear()
	if _is_server():
		_outbox.add_order("@lock", refuse)


func _is_refusing_new_connections() -> bool:
	return _is_refusing


func _get_unique_id() -> int:
	return _id


func _is_server() -> bool:
	return _id == TARGET_PEER_SERVER


func _is_server_relay_supported() -> bool:
	return true


func _get_connection_status() -> ConnectionStatus:
	return CONNECTION_CONNECTED if _status == CONNECTION_DISCONNECTED and _holds_end() else _status


## A game replaces an ENet peer at once, and Godot gives no signal. Ours takes a join to replace,
## so a peer that the game itself ended hides that for as long as its successor is on the way.
func _holds_end() -> bool:
	if end_reason == null:
		return false
	_may_hold_end = (
		_may_hold_end and _was_assigned and end_reason.code == "left"
		and _is_replacing.is_valid() and _is_replacing.call(self)
	)
	return _may_hold_end


## Asks the server something, after the packets that were sent before.
func _request(order: String, value: Variant, timeout: float) -> TickhallResult:
	if end_reason != null:
		return end_reason
	_outbox.flush()
	return await _session.mailbox.request(order, value, timeout)


## Whether a game may still assign it. One that ended unseen has its packets and its end to tell.
func _is_assignable() -> bool:
	return end_reason == null or (not _was_assigned and end_reason.code != "left")


func _announce(change: int) -> void:
	var known: Dictionary = _identities.get(absi(change), {})
	var account: int = known.get("account", 0)
	if change > 0 and _is_refusing and _is_server() and account not in _may_return:
		# The server let this player in while the lock was on its way.
		kick(change, "the host takes no new players")
		_inbox.ignore(change)
		return
	if change > 0:
		_status = CONNECTION_CONNECTED
		_connected_peers.append(change)
		peer_connected.emit(change)
		return
	if -change in _connected_peers:
		_connected_peers.erase(-change)
		if _is_refusing and account not in _may_return:
			_may_return.append(account)
		peer_disconnected.emit(-change)
	if has_dedicated_host:
		# The handlers have stored the last save, so the player may go on elsewhere.
		_outbox.add_order("@release", -change)


func _end(code: String, message: String) -> void:
	if end_reason == null:
		_end_play.call(TickhallResult.failure(code, message))


func _on_note(note: String, value: Variant) -> void:
	match note:
		"@peers":
			var roster: Dictionary = value
			_id = roster["you"]
			has_dedicated_host = roster["dedicated"]
			for present: Dictionary in roster["peers"]:
				_identities[present["id"]] = present
			if _is_server():
				_status = CONNECTION_CONNECTED
			else:
				_inbox.add_change(TARGET_PEER_SERVER)
		"@peer_joined":
			var newcomer: Dictionary = value
			var peer_id: int = newcomer["id"]
			_identities[peer_id] = newcomer
			if _is_server():
				_inbox.add_change(peer_id)
		"@peer_left":
			var peer_id: int = value
			_leavers.append(peer_id)
			if _leavers.size() > _LEAVERS_REMEMBERED:
				_identities.erase(_leavers.pop_front())
			if _is_server():
				_inbox.add_change(-peer_id)


func _on_frame_end() -> void:
	var now: int = Time.get_ticks_usec()
	if _was_assigned and not peer_connected.has_connections():
		# A game leaves an ENet session by dropping its peer, so that works here too.
		_close()
	elif maxi(_inbox.waiting_bytes, _outbox.waiting_bytes) > _MOST_WAITING_BYTES:
		_end("too_slow", (
			"Over %d bytes of packets were waiting. " % _MOST_WAITING_BYTES
			+ "Assign multiplayer_peer() soon after join(), and send less."
		))
	elif _session.socket != null and now - _flushed_at >= _FLUSH_INTERVAL_USEC and _outbox.flush():
		_flushed_at = now
		_session.socket.flush()
	_budget.start_frame(now)


func _on_closing(cause: TickhallResult) -> void:
	if end_reason == null:
		end_reason = cause
		_outbox.flush()
