extends RefCounted
## Writes a server's records for a 2D room that started at time 0.

const Wire := preload("res://addons/tickhall/play/wire.gd")


static func welcome(now: int, details: Dictionary) -> PackedByteArray:
	var start := PackedInt64Array([0]).to_byte_array()
	var told := _text(JSON.stringify(details))
	return PackedByteArray([Wire.Server.WELCOME]) + start + Wire.varint(now) + Wire.varint(0) + told


static func tick(number: int) -> PackedByteArray:
	return _head(Wire.Server.TICK, number)


## The slot is the id's low 16 bits.
static func spawn(id: int, place: Vector2, velocity := Vector2.ZERO, kind := "") -> PackedByteArray:
	return (
		_head(Wire.Server.SPAWN, id) + Wire.varint(id) + _text(kind) + _text("e%d" % id)
		+ _line(place, velocity) + Wire._u16(0) + Wire.varint(0)
	)


static func remove(id: int) -> PackedByteArray:
	return _head(Wire.Server.REMOVE, id)


static func line(id: int, place: Vector2, velocity: Vector2, teleport := false) -> PackedByteArray:
	return _head(Wire.Server.LINE, id) + PackedByteArray([int(teleport)]) + _line(place, velocity)


## Each of [param velocities], by id, begins where that entity's old line is.
static func nudges(velocities: Dictionary[int, Vector2]) -> PackedByteArray:
	var packed := PackedInt64Array()
	for id: int in velocities:
		var units := Vector2i(velocities[id] * 16.0) + Vector2i(8192, 8192)
		packed.append(id | 512 << 16 | 512 << 26 | units.x << 36 | units.y << 50)
	return PackedByteArray([Wire.Server.NUDGES]) + Wire.varint(packed.size()) + packed.to_byte_array()


static func turn(id: int, turns: float) -> PackedByteArray:
	return _head(Wire.Server.TURN, id) + Wire._u16(roundi(turns * 65536.0))


static func property(id: int, name: String, value: Variant) -> PackedByteArray:
	return _head(Wire.Server.PROPERTY, id) + _text(name) + Wire._sized(var_to_bytes(value))


static func event(id: int, name: String) -> PackedByteArray:
	return _head(Wire.Server.EVENT, id) + _text(name) + Wire._sized(var_to_bytes(null))


static func _head(type: int, number: int) -> PackedByteArray:
	return PackedByteArray([type]) + Wire._u16(number)


static func _text(text: String) -> PackedByteArray:
	return Wire._sized(text.to_utf8_buffer())


static func _line(place: Vector2, velocity: Vector2) -> PackedByteArray:
	var bytes := Wire.varint(0)
	for part: float in [place.x, place.y, velocity.x, velocity.y]:
		var units := roundi(part * 16.0)
		bytes += Wire.varint(units << 1 ^ units >> 63)
	return bytes
