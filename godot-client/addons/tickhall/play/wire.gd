extends RefCounted
## The play protocol's numbers, and the records that a client writes.

enum Client { TICKET = 1, RESUME, PING, ACK, READY, MOVE, MESSAGE, LEAVE }
enum Server {
	GOODBYE, WELCOME, TICK, PONG, ACK, RESYNC, MOVE, MESSAGE,
	SPAWN, REMOVE, NUDGES, LINE, TURN, PROPERTY, EVENT,
}
enum Kind { NOTE, REQUEST, REPLY, FAILURE, PACKETS }

## Records from this type on state their length, so that one from a later server can be skipped.
const FIRST_EXTENSION: int = 128
const TUMBLES: int = 129
const MAX_NAME_BYTES: int = 64
const MAX_SERVER_FRAME: int = 8 << 20
const PLAYER_KIND: String = "player"


static func ticket(secret: String, step_version: int) -> PackedByteArray:
	return bare(Client.TICKET) + _sized(secret.to_utf8_buffer()) + varint(step_version)


static func resume(token: String, received: int) -> PackedByteArray:
	return bare(Client.RESUME) + _sized(token.to_utf8_buffer()) + varint(received)


static func ping(id: int, latency_msec: int) -> PackedByteArray:
	return bare(Client.PING) + _u16(id) + _u16(clampi(latency_msec, 0, 0xffff))


static func ack(tick: int, received: int) -> PackedByteArray:
	return bare(Client.ACK) + _u16(tick) + varint(received)


static func move(payload: PackedByteArray) -> PackedByteArray:
	return bare(Client.MOVE) + _sized(payload)


static func message(
	number: int, kind: int, request_id: int, name: String, body: PackedByteArray
) -> PackedByteArray:
	return (
		bare(Client.MESSAGE) + varint(number) + PackedByteArray([kind]) + varint(request_id)
		+ _sized(name.to_utf8_buffer()) + _sized(body)
	)


## A record that has no fields.
static func bare(type: int) -> PackedByteArray:
	return PackedByteArray([type])


static func _u16(number: int) -> PackedByteArray:
	return PackedByteArray([number & 0xff, (number >> 8) & 0xff])


## Seven bits to a byte, the lowest first.
static func varint(number: int) -> PackedByteArray:
	var bytes: PackedByteArray = PackedByteArray()
	while number >= 0x80:
		bytes.append(number & 0x7f | 0x80)
		number >>= 7
	bytes.append(number)
	return bytes


static func _sized(bytes: PackedByteArray) -> PackedByteArray:
	return varint(bytes.size()) + bytes
