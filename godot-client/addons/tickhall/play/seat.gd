extends Node
## A session at work in the scene tree: polled each frame, with its movement.

const _Dialer := preload("../account/dialer.gd")
const _Frames := preload("../frames.gd")
const _Mover := preload("../movement/mover.gd")
const _Playhead := preload("playhead.gd")
const _Session := preload("session.gd")
const _Wire := preload("wire.gd")

var session: _Session
## Null until the server's WELCOME, and in a room with no world.
var mover: _Mover
## How fetching the level's geometry went.
var movement_start: TickhallResult

var _clock: TickhallClock
var _polled_at: int = Time.get_ticks_usec()


func _init(held: _Session, clock: TickhallClock) -> void:
	session = held
	_clock = clock
	# Before the movement, which steps on what has been read.
	process_priority = -200
	session.view.decoder.welcomed.connect(_on_welcome)


func _process(_delta: float) -> void:
	session.poll()
	if session.is_shown:
		session.view.draw()
		if mover != null and mover.driver != null:
			mover.driver.prediction.seen_usec = roundi(session.view.decoder.world.playhead.tick * _Playhead.TICK_USEC)
			mover.driver.prediction.seen_guess = session.view.timeline.guess
	session.mailbox.deliver(not session.is_shown)
	var now: int = Time.get_ticks_usec()
	if session.fault == null:
		session.mailbox.age(minf((now - _polled_at) / 1e6, _Frames.LONGEST))
	_polled_at = now
	session.flush.call_deferred()


## Whether [member movement_start] is known, or there is no movement to start.
func has_started() -> bool:
	return mover == null or movement_start != null


func movement() -> TickhallMovement:
	return null if mover == null else mover.movement


## Shows the local player where the movement has it.
func follow_movement() -> void:
	if mover != null and mover.movement.has_position:
		session.view.place_me(mover.movement.position, mover.movement.velocity)


func _on_welcome(start_usec: int, _received: int, details: Dictionary) -> void:
	if mover != null:
		mover.resumed()
	elif details.get("entity", 0) != 0:
		mover = _Mover.new()
		mover.certificate = session.certificate
		mover.payload_ready.connect(_on_payload)
		session.view.decoder.movement_read.connect(_on_movement_read)
		add_child(mover)
		var geometry: String = "%s/levels/%s" % [_Dialer.as_http(session.url), details.get("geometry", "")]
		movement_start = await mover.start(details, start_usec, geometry, _clock)
		if mover._scenery != null:
			session.view.decoder.world.playhead.lifts = mover._scenery.lifts


func _on_movement_read(_tick: int, payload: PackedByteArray) -> void:
	mover.receive(payload)


func _on_payload(payload: PackedByteArray) -> void:
	session.send(_Wire.move(payload))
