extends TickhallClient
## A client that watches a 2D room with no server: the test writes its snapshots and moves its time.

const Frames := preload("res://tests/play/server_frames.gd")
const Seat := preload("res://addons/tickhall/play/seat.gd")
const Session := preload("res://addons/tickhall/play/session.gd")

var _now_usec := 0
var _session: Session


func _ready() -> void:
	var simulated := TickhallClock.new(func() -> int: return _now_usec)
	while not simulated.is_ready:
		simulated._add_sample(0, 0, 0, 0)
	_connection.sampler.clock = simulated
	_session = Session.new("", _connection.sampler, null)
	_connection.seat = Seat.new(_session, simulated)
	_connection.add_child(_connection.seat)
	read(Frames.welcome(0, {"dimensions": 2}))
	_connection.seated.emit()
	_session.is_shown = true


func read(frame: PackedByteArray) -> void:
	var problem := _session.view.decoder.read(frame)
	if not problem.is_empty():
		push_error(problem)


## Does all that the add-on does in a frame, at a time counted in ticks.
func run_frame(tick: float) -> void:
	_now_usec = roundi(tick * 50_000.0)
	_connection.seat._process(0.0)
	_connection._process(0.0)


## Plays a snapshot, up to its own tick.
func play(tick: int, bytes := PackedByteArray()) -> void:
	read(Frames.tick(tick) + bytes)
	_session.view.timeline.is_extrapolating = false
	run_frame(tick + 2.0)
