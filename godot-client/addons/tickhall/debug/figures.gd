extends RefCounted
## The figures that the overlay graphs and Godot's monitors show.

const _Socket := preload("../play/socket.gd")
const _Session := preload("../play/session.gd")

const NAMES: PackedStringArray = [
	"Latency (ms)", "Clock error bound (ms)", "Interpolation delay (ms)",
	"Download (Bps)", "Upload (Bps)", "Corrections",
]
const SAMPLE_USEC: int = 250_000
const KEPT: int = 120

## The last half minute of each figure, oldest first.
var history: Array[PackedFloat32Array] = []

var _socket: _Socket
var _bytes: Vector2i = Vector2i.ZERO
var _sampled_at: int = 0


func _init() -> void:
	history.resize(NAMES.size())


func newest(figure: int) -> float:
	return 0.0 if history[figure].is_empty() else history[figure][-1]


## Takes a sample if one is due, and returns whether it did.
func sample(client: TickhallClient) -> bool:
	var now: int = Time.get_ticks_usec()
	if now - _sampled_at < SAMPLE_USEC:
		return false
	var traffic: Vector2 = Vector2(_new_bytes(client._playing.session())) * 1e6 / (now - _sampled_at)
	_sampled_at = now
	var clock: TickhallClock = client.clock
	var values: PackedFloat32Array = [
		clock.latency * 1e3, clock.error_bound * 1e3 if clock.is_ready else 0.0, client.render_delay * 1e3,
		traffic.x, traffic.y, 0 if client.movement == null else client.movement.corrections,
	]
	for figure: int in values.size():
		history[figure] = history[figure].slice(-(KEPT - 1)) + values.slice(figure, figure + 1)
	return true


# Each socket counts from zero.
func _new_bytes(session: _Session) -> Vector2i:
	var socket: _Socket = null if session == null else session.socket
	var before: Vector2i = _bytes
	_bytes = Vector2i.ZERO if socket == null else Vector2i(socket.bytes_received, socket.bytes_sent)
	if socket != _socket:
		_socket = socket
		return Vector2i.ZERO
	return _bytes - before
