extends "bridge.gd"
## The bridge over a socket. Reads block, so Godot sleeps between turns.
##
## A packet is a length and an Array, with a name, a number and a value for each message.

const _RETURNED := ""
const _FAILED := "!"
const _TURN := "turn"
const _MAX_NESTING := 16

var _peer: StreamPeer
var _queued: Array = []
var _is_in_turn := false


func _init(peer: StreamPeer) -> void:
	_peer = peer


func tell(name: String, args: Array) -> void:
	_queued.append_array([name, 0, args])


func ask(name: String, args: Array) -> Variant:
	asked += 1
	if nesting >= _MAX_NESTING:
		refused.emit("%s was called too deep in other calls. Look for a hook that causes itself." % name)
		return null
	_queued.append_array([name, asked, args])
	nesting += 1
	var answer: Variant = _serve()
	nesting -= 1
	return answer


func wait_for_turn() -> void:
	if _is_in_turn:
		_queued.append_array([_RETURNED, 0, null])
	_is_in_turn = true
	_serve()


func _serve() -> Variant:
	while true:
		var packet := _exchange()
		for at in range(0, packet.size(), 3):
			var name: String = packet[at]
			if name == _RETURNED or name == _TURN:
				return packet[at + 2]
			if name == _FAILED:
				refused.emit(packet[at + 2])
				return null
			var args: Array = packet[at + 2]
			var answer: Variant = _handlers[name].callv(args)
			if packet[at + 1] != 0:
				_queued.append_array([_RETURNED, 0, answer])
	return null


func _exchange() -> Array:
	if not _queued.is_empty():
		var content := var_to_bytes(_queued)
		_queued.clear()
		var packet := PackedByteArray([0, 0, 0, 0])
		packet.encode_u32(0, content.size())
		_peer.put_data(packet + content)
	return bytes_to_var(_read(_read(4).decode_u32(0)))


func _read(size: int) -> PackedByteArray:
	var read := _peer.get_data(size)
	if read[0] != OK:
		# The server is gone. quit() would let the game's code run on, to the end of the frame.
		OS.kill(OS.get_process_id())
	return read[1]
