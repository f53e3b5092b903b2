extends RefCounted
## Packs a frame's packets into few messages, and keeps orders in their place among them.

const _Message := preload("../play/message.gd")
const _Mailbox := preload("../play/mailbox.gd")
const _Wire := preload("../play/wire.gd")

const HEADER_BYTES: int = 10

const _BUNDLE_BYTES: int = 64 << 10

## The bytes of the messages that the mailbox has not taken yet.
var waiting_bytes: int = 0

var _mailbox: _Mailbox
var _waiting: Array[_Message] = []
var _bundle: StreamPeerBuffer = StreamPeerBuffer.new()
# The newest packet. Godot sends a broadcast to each peer in turn, so more targets may follow.
var _content: PackedByteArray = PackedByteArray()
var _targets: PackedInt32Array = PackedInt32Array()
var _mode: int = 0
var _channel: int = 0


func _init(mailbox: _Mailbox) -> void:
	_mailbox = mailbox


func add_packet(target: int, mode: int, channel: int, content: PackedByteArray) -> void:
	var is_repeat: bool = (
		target > 0 and not _targets.is_empty() and _targets[0] > 0
		and mode == _mode and channel == _channel and content == _content and target not in _targets
	)
	if not is_repeat:
		_bundle_newest()
		_content = content
		_mode = mode
		_channel = channel
	_targets.append(target)


func add_order(name: String, value: Variant) -> void:
	_bundle_newest()
	_end_bundle()
	_queue(_Wire.Kind.NOTE, name, var_to_bytes(value))


## Posts all that the mailbox has room for, and returns whether there was any.
func flush() -> bool:
	_bundle_newest()
	_end_bundle()
	var count: int = 0
	for message: _Message in _waiting:
		if not _mailbox.post(message.kind as _Wire.Kind, message.name, message.body).ok:
			break
		waiting_bytes -= message.body.size()
		count += 1
	_waiting = _waiting.slice(count)
	return count > 0


func _bundle_newest() -> void:
	_targets.sort()
	var gaps: PackedByteArray = PackedByteArray()
	for i: int in range(1, _targets.size()):
		gaps.append_array(_Wire.varint(_targets[i] - _targets[i - 1]))
	if gaps.is_empty() or 2 * HEADER_BYTES + _content.size() + gaps.size() > _mailbox.max_message:
		for target: int in _targets:
			_bundle_packet(target, 0)
	else:
		_bundle_packet(_targets[0], HEADER_BYTES + gaps.size())
		_bundle_header(_targets.size() - 1, 0)
		_bundle.put_data(gaps)
	_targets.clear()


func _bundle_packet(target: int, following_bytes: int) -> void:
	var end: int = _bundle.get_size() + HEADER_BYTES + _content.size() + following_bytes
	if end > mini(_BUNDLE_BYTES, _mailbox.max_message):
		_end_bundle()
	_bundle_header(target, _content.size())
	_bundle.put_data(_content)


func _bundle_header(peer: int, length: int) -> void:
	_bundle.put_32(peer)
	_bundle.put_u8(_mode)
	_bundle.put_u8(_channel)
	_bundle.put_u32(length)


func _end_bundle() -> void:
	if _bundle.get_size() > 0:
		_queue(_Wire.Kind.PACKETS, "", _bundle.data_array)
		_bundle.clear()


func _queue(kind: _Wire.Kind, name: String, body: PackedByteArray) -> void:
	_waiting.append(_Message.new(kind, 0, name, body))
	waiting_bytes += body.size()
