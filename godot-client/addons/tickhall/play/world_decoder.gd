extends RefCounted
## Turns world records into snapshots, and knows which entity is in which slot.

const _Change := preload("change.gd")
const _Playhead := preload("playhead.gd")
const _Reader := preload("reader.gd")
const _Snapshot := preload("snapshot.gd")
const _Trajectory := preload("trajectory.gd")
const _Wire := preload("wire.gd")

const _PIXELS_PER_UNIT: float = 1.0 / 16.0
const _METRES_PER_UNIT: float = 1.0 / 1024.0
const _NUDGE_SIZE: int = 8
const _TUMBLE_SIZE: int = 12

var playhead: _Playhead = _Playhead.new()
## The local player's trajectory, which outlives every SPAWN. Null in a room with no world.
var own: _Trajectory

var _slots: Dictionary[int, _Trajectory] = {}
# By id: the trajectories from before a resume, which the next snapshot takes up again.
var _earlier: Dictionary[int, _Trajectory] = {}
# The segment that was read last.
var _place: Vector3
var _velocity: Vector3


## Forgets every slot, as a WELCOME asks.
func restart(own_id: int, flat: bool) -> void:
	playhead.flat = flat
	for trajectory: _Trajectory in _slots.values():
		_earlier[trajectory.id] = trajectory
	_slots.clear()
	if own == null and own_id != 0:
		own = _Trajectory.new(own_id, playhead)


func end_snapshot() -> void:
	_earlier.clear()


func read(type: int, reader: _Reader, snapshot: _Snapshot) -> void:
	if type == _Wire.Server.NUDGES:
		_read_nudges(reader, snapshot)
		return
	if type == _Wire.TUMBLES:
		_read_tumbles(reader, snapshot)
		return
	var slot: int = reader.u16()
	if type == _Wire.Server.SPAWN:
		_read_spawn(slot, reader, snapshot)
		return
	var trajectory: _Trajectory = _slots.get(slot)
	if trajectory == null:
		reader.fail("slot %d is empty" % slot)
		return
	if type == _Wire.Server.LINE:
		_read_new_segment(trajectory, reader, snapshot)
		return
	var change: _Change = _Change.new(type, trajectory)
	snapshot.changes.append(change)
	match type:
		_Wire.Server.REMOVE:
			_slots.erase(slot)
		_Wire.Server.TURN:
			change.angles = _read_angles(reader)
		_:
			change.name = reader.text()
			change.value = reader.value()


func _read_spawn(slot: int, reader: _Reader, snapshot: _Snapshot) -> void:
	if _slots.has(slot):
		reader.fail("slot %d was spawned twice" % slot)
		return
	var id: int = reader.unsigned()
	var trajectory: _Trajectory = own if own != null and own.id == id else _earlier.get(id)
	if trajectory == null:
		trajectory = _Trajectory.new(id, playhead)
	_slots[slot] = trajectory
	var change: _Change = _Change.new(_Wire.Server.SPAWN, trajectory)
	change.kind = reader.text()
	if change.kind.is_empty():
		change.kind = _Wire.PLAYER_KIND
	change.name = reader.text()
	_read_segment(trajectory, reader, snapshot.tick)
	change.place = _place
	change.velocity = _velocity
	change.angles = _read_angles(reader)
	var properties: Dictionary = {}
	var count: int = reader.unsigned()
	while count > 0 and reader.problem.is_empty():
		var property: String = reader.text()
		properties[property] = reader.value()
		count -= 1
	change.value = properties
	snapshot.changes.append(change)


func _read_new_segment(trajectory: _Trajectory, reader: _Reader, snapshot: _Snapshot) -> void:
	var teleport: bool = reader.u8() == 1
	_read_segment(trajectory, reader, snapshot.tick)
	if teleport:
		var change: _Change = _Change.new(_Wire.Server.LINE, trajectory)
		change.place = _place
		change.velocity = _velocity
		snapshot.changes.append(change)
	else:
		snapshot.trajectories.append(trajectory)
		snapshot.places.append(_place)
		snapshot.velocities.append(_velocity)


func _read_segment(trajectory: _Trajectory, reader: _Reader, tick: int) -> void:
	var age: int = reader.unsigned()
	trajectory.wire_tick = tick - age
	if playhead.flat:
		trajectory.wire_position = Vector2i(reader.signed(), reader.signed())
		trajectory.wire_velocity = Vector2i(reader.signed(), reader.signed())
		_place = Vector3(trajectory.wire_position.x, trajectory.wire_position.y, 0.0) * _PIXELS_PER_UNIT
		_velocity = Vector3(trajectory.wire_velocity.x, trajectory.wire_velocity.y, 0.0) * _PIXELS_PER_UNIT
	else:
		trajectory.wire_position_3d = Vector3i(reader.signed(), reader.signed(), reader.signed())
		trajectory.wire_velocity_3d = Vector3i(reader.signed(), reader.signed(), reader.signed())
		_place = Vector3(trajectory.wire_position_3d) * _METRES_PER_UNIT
		_velocity = Vector3(trajectory.wire_velocity_3d) * _METRES_PER_UNIT
	_place += _velocity * (float(age) / _Playhead.TICKS_PER_SECOND)


# The hottest loop of the add-on: it makes no call of its own for a nudge.
func _read_nudges(reader: _Reader, snapshot: _Snapshot) -> void:
	var size: int = mini(reader.unsigned(), _Wire.MAX_SERVER_FRAME) * _NUDGE_SIZE
	var tick: int = snapshot.tick
	for nudge: int in reader.take(size).to_int64_array():
		var trajectory: _Trajectory = _slots.get(nudge & 0xffff)
		if trajectory == null:
			reader.fail("slot %d is empty" % (nudge & 0xffff))
			return
		var age: int = tick - trajectory.wire_tick
		@warning_ignore("integer_division")
		var x: int = trajectory.wire_position.x + trajectory.wire_velocity.x * age / _Playhead.TICKS_PER_SECOND
		@warning_ignore("integer_division")
		var y: int = trajectory.wire_position.y + trajectory.wire_velocity.y * age / _Playhead.TICKS_PER_SECOND
		x += (nudge >> 16 & 0x3ff) - 512
		y += (nudge >> 26 & 0x3ff) - 512
		var vx: int = (nudge >> 36 & 0x3fff) - 8192
		var vy: int = (nudge >> 50 & 0x3fff) - 8192
		trajectory.wire_tick = tick
		trajectory.wire_position = Vector2i(x, y)
		trajectory.wire_velocity = Vector2i(vx, vy)
		snapshot.trajectories.append(trajectory)
		snapshot.places.append(Vector3(x, y, 0.0) * _PIXELS_PER_UNIT)
		snapshot.velocities.append(Vector3(vx, vy, 0.0) * _PIXELS_PER_UNIT)


func _read_tumbles(reader: _Reader, snapshot: _Snapshot) -> void:
	var bytes: PackedByteArray = reader.bytes()
	if playhead.flat or bytes.size() % _TUMBLE_SIZE != 0:
		reader.fail("tumbles are for 3D levels, and take %d bytes each" % _TUMBLE_SIZE)
		return
	for at: int in range(0, bytes.size(), _TUMBLE_SIZE):
		var trajectory: _Trajectory = _slots.get(bytes.decode_u16(at))
		if trajectory == null:
			reader.fail("slot %d is empty" % bytes.decode_u16(at))
			return
		var packed: int = bytes.decode_u32(at + 2)
		var shift: Vector3i = Vector3i((packed & 0x3ff) - 512, (packed >> 10 & 0x3ff) - 512, (packed >> 20 & 0x3ff) - 512)
		var age: int = snapshot.tick - trajectory.wire_tick
		for axis: int in 3:
			@warning_ignore("integer_division")
			trajectory.wire_position_3d[axis] += trajectory.wire_velocity_3d[axis] * age / _Playhead.TICKS_PER_SECOND + shift[axis]
		trajectory.wire_velocity_3d += shift * _Playhead.TICKS_PER_SECOND
		trajectory.wire_tick = snapshot.tick
		snapshot.trajectories.append(trajectory)
		snapshot.places.append(Vector3(trajectory.wire_position_3d) * _METRES_PER_UNIT)
		snapshot.velocities.append(Vector3(trajectory.wire_velocity_3d) * _METRES_PER_UNIT)
		var change: _Change = _Change.new(_Wire.Server.TURN, trajectory)
		change.angles = Vector3(bytes.decode_s16(at + 6), bytes.decode_s16(at + 8), bytes.decode_s16(at + 10)) * (TAU / 0x10000)
		snapshot.changes.append(change)


func _read_angles(reader: _Reader) -> Vector3:
	if playhead.flat:
		return Vector3(0.0, 0.0, _radians(reader.u16()))
	return Vector3(_radians(reader.u16()), _radians(reader.u16()), _radians(reader.u16()))


static func _radians(angle: int) -> float:
	return ((angle ^ 0x8000) - 0x8000) * TAU / 0x10000
