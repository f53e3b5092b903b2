extends RefCounted
## The bytes of MOVE records, as docs/reference/protocol-movement.md lays them out.

enum Sent { INPUTS = 1, REPORT, RESPAWN, TELEPORT, START, STEPS }
enum Item { STATE = 1, PLACE, PUSH, TRAITS, DOOR, RUN, LAYOUT, BODY }

const _Reader := preload("../play/reader.gd")
const _Wire := preload("../play/wire.gd")

## The step version that a TICKET states.
const VERSION := 2
const CAUSES: PackedStringArray = ["spawn", "teleport", "frozen", "horizontal_speed", "vertical_speed", "bounds", "wall"]

const _FIELD_COUNTS: PackedInt32Array = [0, 15, 5, 3, 3, 3, 3]
const _JUMP_BIT := 0x80


## Each input holds the two axes, then 1 if jump is held. There may be up to 127.
static func inputs(first: int, held: Array[Vector3i]) -> PackedByteArray:
	var bytes := PackedByteArray([Sent.INPUTS])
	bytes.append_array(_Wire.varint(first))
	for i: int in held.size():
		if i > 0 and held[i] == held[i - 1]:
			bytes[-3] += 1
		else:
			bytes.append_array([1 | held[i].z * _JUMP_BIT, held[i].x & 0xff, held[i].y & 0xff])
	return bytes


## The inputs of a scripted level. There may be up to 127.
static func steps(first: int, held: Array[PackedByteArray]) -> PackedByteArray:
	var bytes := PackedByteArray([Sent.STEPS])
	bytes.append_array(_Wire.varint(first))
	for i: int in held.size():
		if i > 0 and held[i] == held[i - 1]:
			bytes[-held[i].size() - 1] += 1
		else:
			bytes.append(1)
			bytes.append_array(held[i])
	return bytes


## Calls [param take] with the kind, the step and the bytes of each LAYOUT and BODY that begins a payload. Returns the rest.
static func take_scripted(bytes: PackedByteArray, take: Callable) -> PackedByteArray:
	while not bytes.is_empty() and bytes[0] in [Item.LAYOUT * 2, Item.BODY * 2]:
		var reader := _Reader.new(bytes)
		var item := [reader.signed(), reader.signed(), reader.take(maxi(reader.signed(), 0))]
		if not reader.problem.is_empty():
			break
		take.callv(item)
		bytes = bytes.slice(reader._at)
	return bytes


static func report(epoch: int, usec: int, position: Vector3, velocity: Vector3, rotation: Vector3, dimensions: int, kind := Sent.REPORT) -> PackedByteArray:
	var bytes := PackedByteArray([kind, epoch])
	bytes.append_array(_Wire.varint(usec))
	if dimensions == 2:
		return bytes + PackedFloat32Array([position.x, position.y, velocity.x, velocity.y, rotation.z]).to_byte_array()
	for vector: Vector3 in [position, velocity, rotation]:
		bytes.append_array(PackedFloat32Array([vector.x, vector.y, vector.z]).to_byte_array())
	return bytes


## Returns the items of a server's payload, each its kind and then its fields, or none if it is malformed.
static func items(bytes: PackedByteArray) -> Array[PackedInt64Array]:
	var numbers := PackedInt64Array()
	var number := 0
	var shift := 0
	for byte: int in bytes:
		if shift > 56:
			return []
		number |= (byte & 0x7f) << shift
		shift += 7
		if byte < 0x80:
			numbers.append((number >> 1) ^ -(number & 1))
			number = 0
			shift = 0
	var found: Array[PackedInt64Array] = []
	var at := 0
	while at < numbers.size():
		var kind := numbers[at]
		if kind < Item.STATE or kind > Item.RUN or at + _FIELD_COUNTS[kind] >= numbers.size():
			return []
		var flips := numbers[at + 3] if kind == Item.DOOR else 0
		var end := at + 1 + _FIELD_COUNTS[kind] + flips
		if flips < 0 or end > numbers.size():
			return []
		if kind == Item.PLACE and (numbers[at + 2] < 0 or numbers[at + 2] >= CAUSES.size()):
			return []
		found.append(numbers.slice(at, end))
		at = end
	if shift != 0:
		found.clear()
	return found
