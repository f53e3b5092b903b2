extends Node
## A session at work in the scene tree: polled each frame, with its movement.

const Dialer := preload("../account/dialer.gd")
const Session := preload("session.gd")
const Wire := preload("wire.gd")

# A frozen game does not time its requests out.
const _LONGEST_FRAME: float = 0.25

var session: Session
## Null until the server's WELCOME, and in a room with no world.
var movement: TickhallMovement
## How fetching the level's geometry went.
var movement_start: TickhallResult

var _clock: TickhallClock
var _polled_at: int = Time.get_ticks_usec()


func _init(held: Session, clock: TickhallClock) -> void:
	session = held
	_clock = clock
	# Before the movement, which steps on what has been read.
	process_priority = -200
	session.view.decoder.welcomed.connect(_on_welcome)


func _process(_delta: float) -> void:
	session.poll()
	if session.is_shown:
		session.view.draw()
	session.mailbox.deliver(not session.is_shown)
	var now: int = Time.get_ticks_usec()
	if session.fault == null:
		session.mailbox.age(minf((now - _polled_at) / 1e6, _LONGEST_FRAME))
	_polled_at = now
	session.flush.call_deferred()


## Whether [member movement_start] is known, or there is no movement to start.
func has_started() -> bool:
	return movement == null or movement_start != null


## Shows the local player where the movement has it.
func follow_movement() -> void:
	if movement != null and movement.has_position:
		session.view.place_me(movement.position, movement.velocity)


func _on_welcome(start_usec: int, _received: int, details: Dictionary) -> void:
	if movement != null:
		movement.resumed()
	elif details.get("entity", 0) != 0:
		movement = TickhallMovement.new()
		movement.certificate = session.certificate
		movement.payload_ready.connect(_on_payload)
		session.view.decoder.moved.connect(movement.receive)
		add_child(movement)
		var geometry: String = "%s/levels/%s" % [Dialer.as_http(session.url), details.get("geometry", "")]
		movement_start = await movement.start(details, start_usec, geometry, _clock)


func _on_payload(payload: PackedByteArray) -> void:
	session.send(Wire.move(payload))
