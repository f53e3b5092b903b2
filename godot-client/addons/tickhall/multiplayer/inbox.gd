extends RefCounted
## What has come for a peer: packets, and between them the peers who came and went.

const _Outbox := preload("outbox.gd")

# Past this, the game is not reading, and unreliable packets would be stale before it does.
const _BACKLOG_BYTES: int = 4 << 20

## The bytes of the packets that wait.
var waiting_bytes: int = 0

# Runs of packets, each but the last followed by one of the changes.
var _runs: Array[Array] = [[]]
var _changes: Array[int] = []
var _taken: int = 0
var _ignored: Dictionary[int, bool] = {}


func add_packets(bytes: PackedByteArray) -> void:
	var at: int = 0
	while at + _Outbox.HEADER_BYTES <= bytes.size():
		var packet: _Packet = _Packet.new()
		var start: int = at + _Outbox.HEADER_BYTES
		packet.sender = bytes.decode_s32(at)
		packet.mode = bytes[at + 4] as MultiplayerPeer.TransferMode
		packet.channel = bytes[at + 5]
		at = start + bytes.decode_u32(at + 6)
		packet.content = bytes.slice(start, at)
		var gives_way: bool = waiting_bytes > _BACKLOG_BYTES and packet.mode != MultiplayerPeer.TRANSFER_MODE_RELIABLE
		if not gives_way and not _ignored.has(packet.sender):
			_runs[-1].append(packet)
			waiting_bytes += packet.content.size()


## [param change] is the id of a peer who came, or minus that of one who went.
func add_change(change: int) -> void:
	_changes.append(change)
	_runs.append([])
	_ignored.erase(-change)


## Returns the next change once the packets before it are taken, and otherwise 0.
func take_change() -> int:
	if _changes.is_empty() or packet_count() > 0:
		return 0
	_runs.pop_front()
	return _changes.pop_front()


## Counts the packets before the next change.
func packet_count() -> int:
	return _runs[0].size() - _taken


func is_empty() -> bool:
	return _changes.is_empty() and packet_count() == 0


## Returns the next packet, or a blank one.
func peek() -> _Packet:
	return _runs[0][_taken] if packet_count() > 0 else _Packet.new()


func take_packet() -> PackedByteArray:
	var content: PackedByteArray = peek().content
	waiting_bytes -= content.size()
	_taken += 1
	if packet_count() <= 0:
		_runs[0].clear()
		_taken = 0
	return content


## Drops a peer's packets, those that wait and those to come.
func ignore(sender: int) -> void:
	_ignored[sender] = true
	_runs[0] = _runs[0].slice(_taken)
	_taken = 0
	for index: int in _runs.size():
		var kept: Array = []
		for packet: _Packet in _runs[index]:
			if packet.sender == sender:
				waiting_bytes -= packet.content.size()
			else:
				kept.append(packet)
		_runs[index] = kept


class _Packet:
	var sender: int = 0
	var mode: MultiplayerPeer.TransferMode = MultiplayerPeer.TRANSFER_MODE_RELIABLE
	var channel: int = 0
	var content: PackedByteArray
