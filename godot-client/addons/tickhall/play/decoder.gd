extends RefCounted
## Reads the server's frames, and signals each sound record.

signal said_goodbye(code: String, message: String)
signal welcomed(start_usec: int, received: int, details: Dictionary)
signal ponged(id: int, arrived_usec: int, held_usec: int)
signal acknowledged(received: int)
signal resync_asked
signal movement_read(at_tick: int, payload: PackedByteArray)
signal messaged(number: int, kind: int, request_id: int, name: String, body: PackedByteArray)
signal snapshot_read(snapshot: _Snapshot)

const _Reader := preload("reader.gd")
const _Snapshot := preload("snapshot.gd")
const _Wire := preload("wire.gd")
const _WorldDecoder := preload("world_decoder.gd")

var world: _WorldDecoder = _WorldDecoder.new()
## The newest tick known, or -1 before WELCOME.
var tick: int = -1

var _snapshot: _Snapshot
var _next_is_complete: bool = false


## Returns what is wrong with the frame, or an empty string.
func read(frame: PackedByteArray) -> String:
	if frame.is_empty():
		return "a frame is empty"
	var reader: _Reader = _Reader.new(frame)
	while reader.has_more():
		_read_record(reader.u8(), reader)
	if not reader.problem.is_empty():
		_snapshot = null
	_end_snapshot()
	return reader.problem


func _read_record(type: int, reader: _Reader) -> void:
	if type >= _Wire.FIRST_EXTENSION and type != _Wire.TUMBLES:
		var _skipped: PackedByteArray = reader.bytes()
	elif type > _Wire.Server.EVENT and type != _Wire.TUMBLES:
		reader.fail("record type %d is not known" % type)
	elif _snapshot == null and (type >= _Wire.Server.SPAWN or type == _Wire.Server.MOVE):
		reader.fail("a record of type %d came before its TICK" % type)
	elif type >= _Wire.Server.SPAWN:
		world.read(type, reader, _snapshot)
	else:
		_read_session_record(type, reader)


func _read_session_record(type: int, reader: _Reader) -> void:
	match type:
		_Wire.Server.GOODBYE:
			_signal(reader, said_goodbye, [reader.text(), reader.text()])
		_Wire.Server.WELCOME:
			_read_welcome(reader)
		_Wire.Server.TICK:
			_begin_snapshot(reader)
		_Wire.Server.PONG:
			_signal(reader, ponged, [reader.u16(), reader.i64(), reader.unsigned()])
		_Wire.Server.ACK:
			_signal(reader, acknowledged, [reader.unsigned()])
		_Wire.Server.RESYNC:
			resync_asked.emit()
		_Wire.Server.MOVE:
			_signal(reader, movement_read, [tick, reader.bytes()])
		_Wire.Server.MESSAGE:
			_signal(reader, messaged, [
				reader.unsigned(), reader.u8(), reader.unsigned(), reader.text(), reader.bytes()
			])


func _signal(reader: _Reader, which: Signal, fields: Array) -> void:
	if reader.problem.is_empty():
		emit_signal.callv([which.get_name()] + fields)


func _read_welcome(reader: _Reader) -> void:
	var start_usec: int = reader.i64()
	var now: int = reader.unsigned()
	var received: int = reader.unsigned()
	var json: JSON = JSON.new()
	if json.parse(reader.text()) != OK or json.data is not Dictionary:
		reader.fail("the details of WELCOME are not a JSON object")
		return
	var details: Dictionary = json.data
	var own_id: int = details.get("entity", 0)
	var dimensions: int = details.get("dimensions", 2)
	tick = now
	_next_is_complete = true
	world.restart(own_id, dimensions != 3)
	welcomed.emit(start_usec, received, details)


func _begin_snapshot(reader: _Reader) -> void:
	var low_bits: int = reader.u16()
	if tick < 0:
		reader.fail("a snapshot came before WELCOME")
	if not reader.problem.is_empty():
		return
	_end_snapshot()
	tick += (low_bits - tick) & 0xffff
	_snapshot = _Snapshot.new()
	_snapshot.tick = tick
	_snapshot.complete = _next_is_complete
	_next_is_complete = false


func _end_snapshot() -> void:
	if _snapshot == null:
		return
	var ended: _Snapshot = _snapshot
	_snapshot = null
	world.end_snapshot()
	snapshot_read.emit(ended)
