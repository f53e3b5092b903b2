extends Node
## Moves the local player in one room. In a reported level it tells the server where the game's
## physics put the player, and in the other modes it predicts the server's steps. In all, it moves
## the level's traps and lifts and switches its walls.

signal payload_ready(bytes: PackedByteArray)

const _Driver := preload("../steps/driver.gd")
const _Geometry := preload("geometry.gd")
const _GeometryStore := preload("geometry_store.gd")
const _Payload := preload("payload.gd")
const _PhysicsTime := preload("physics_time.gd")
const _Prediction := preload("../steps/prediction.gd")
const _Predictor := preload("predictor.gd")
const _Reporter := preload("reporter.gd")
const _Scenery := preload("scenery.gd")
const _Step := preload("step.gd")
const _Vectors := preload("../vectors.gd")

const _SCRIPTED_ADVICE := "The player's _tickhall_step moves them in this level, so %s does nothing."

## What the game reads.
var movement := TickhallMovement.new()
## What to trust when fetching geometry, in place of the usual authorities.
var certificate: X509Certificate
## How far off the player was at the last correction.
var last_error := 0.0
## The scene of the last node that was the player in this room, or null.
var last_scene: Variant
## Null unless the mode is scripted.
var driver: _Driver
## When to ask for a respawn, in Time's milliseconds, or 0.
var respawn_due := 0

var _clock: TickhallClock
var _start_usec := 0
var _dimensions := 2
var _is_reported := true
var _is_scripted := false
var _step: _Step
var _predictor: _Predictor
var _reporter := movement._reporter
var _scenery: _Scenery
var _physics_time := _PhysicsTime.new()
var _early: Array[PackedByteArray] = []
var _is_running := false
var _has_advised := false
var _warnings: Dictionary[String, bool] = {}


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_priority = -100
	process_physics_priority = -100
	movement._respawn_asked.connect(_on_respawn_asked)
	movement._teleport_asked.connect(_on_teleport_asked)


func _process(_delta: float) -> void:
	if not _runs():
		return
	if respawn_due != 0 and Time.get_ticks_msec() >= respawn_due:
		respawn_due = 0
		movement.respawn()
	var now := _now()
	if driver != null:
		driver.prediction.draw(now)
		now = driver.prediction.drawn_usec
		movement.has_position = driver.prediction.is_running()
	elif _predictor != null:
		_predictor.advance(now)
	else:
		_reporter.advance(now)
	_scenery.show_frame(now)


func _physics_process(_delta: float) -> void:
	if _runs() and driver != null:
		driver.advance(_now())
	elif _runs() and _is_reported:
		_physics_time.advance(_now(), 1e6 / Engine.physics_ticks_per_second, _reporter.velocity != Vector3.ZERO)
		_scenery.show_physics_frame(int(_physics_time.usec))


## Tells the server where the player of a reported level is. Call it every physics frame.
## [param turned] is an angle in 2D, and Euler angles in 3D.
func report(at: Variant, moving: Variant = null, turned: Variant = null) -> void:
	if _is_scripted:
		_warn_once(_SCRIPTED_ADVICE % "report()")
		return
	if not _is_reported:
		_warn_once("The server moves the players of this level. Call move() in place of report().")
		return
	if not _runs():
		return
	var place := _widened(at)
	var motion := Vector3.ZERO if moving == null else _widened(moving)
	var angles := Vector3.ZERO
	if turned is float or turned is int:
		angles[2 if _dimensions == 2 else 1] = turned
	elif turned is Vector3:
		angles = turned
	if not (place.is_finite() and motion.is_finite() and angles.is_finite()):
		_warn_once("report() needs a finite Vector%d for the position and the velocity. It was ignored." % _dimensions)
	elif movement.is_frozen and movement.has_position:
		if not place.is_equal_approx(_reporter.position):
			movement.corrected.emit(movement.position, movement.velocity, "frozen")
	else:
		movement.has_position = true
		var is_even := Engine.is_in_physics_frame() and is_finite(_physics_time.usec)
		_reporter.report(int(_physics_time.usec) if is_even else _now(), place, motion, angles)


## Tells the server where the game starts its player, whom it may later put back there.
func state_start(at: Variant) -> void:
	if not movement._teleports.is_empty() and _widened(at).is_finite():
		payload_ready.emit(_Payload.report(0, 0, _widened(at), Vector3.ZERO, Vector3.ZERO, _dimensions, _Payload.Sent.START))


## Sets what the player of a [code]top_down[/code] or [code]platformer[/code] level holds, until the next call.
func move(direction: Vector2, jump := false) -> void:
	if _is_scripted:
		_warn_once(_SCRIPTED_ADVICE % "move()")
	elif _is_reported:
		_warn_once("Your own script moves the player in a reported level. Call report() in place of move().")
	elif not direction.is_finite():
		_warn_once("move() needs a finite direction. It was ignored.")
	elif _predictor != null:
		_predictor.hold(direction, jump)


## Fetches the level's geometry, and then runs.
func start(details: Dictionary, start_usec: int, geometry_url: String, clock: TickhallClock) -> TickhallResult:
	_clock = clock
	_start_usec = start_usec
	_dimensions = details["dimensions"]
	_is_reported = details["mode"] == "reported"
	_is_scripted = details["mode"] == "scripted"
	movement._teleports = details.get("teleports", "")
	_reporter = _Reporter.new(_dimensions)
	movement._reporter = _reporter
	_reporter.payload_ready.connect(payload_ready.emit)
	var store := _GeometryStore.new()
	add_child(store)
	if certificate != null:
		store.set_tls_options(TLSOptions.client(certificate))
	var fetched := await store.fetch(geometry_url, str(details.get("geometry")))
	store.queue_free()
	if not fetched.ok:
		return fetched
	var packed: PackedByteArray = fetched.value
	var geometry := _Geometry.new(packed)
	if geometry.tuning.is_empty():
		return TickhallResult.failure("bad_frame", "The level's geometry cannot be read. Upgrade the add-on.")
	_begin(geometry)
	return TickhallResult.success()


## The socket was lost and is back.
func resumed() -> void:
	_reporter.repeat()


## Takes the payload of a MOVE record from the server.
func receive(payload: PackedByteArray) -> void:
	if _step == null:
		_early.append(payload)
		return
	if driver != null:
		payload = _Payload.take_scripted(payload, driver.prediction.receive)
		if payload.is_empty():
			return
	var items := _Payload.items(payload)
	if items.is_empty():
		_warn_once("The server sent movement that cannot be read. Upgrade the add-on.")
	var level_changed := false
	for item: PackedInt64Array in items:
		match item[0]:
			_Payload.Item.STATE when _predictor != null:
				_predictor.reconcile(item[1], item[2], item.slice(3), level_changed)
				movement.has_position = true
			_Payload.Item.PLACE:
				_place(item[1], _Payload.CAUSES[item[2]], Vector3(item[3], item[4], item[5]) / _Step.UNIT)
			_Payload.Item.PUSH:
				var pushed := _reporter.velocity + Vector3(item[1], item[2], item[3]) / _Step.UNIT
				movement.corrected.emit(movement.position, _Vectors.narrowed(pushed, _dimensions == 2), "push")
			_Payload.Item.TRAITS:
				_set_traits(item)
			_:
				level_changed = _scenery.obey(item) or level_changed


func _begin(geometry: _Geometry) -> void:
	_step = _Step.new(geometry)
	var carrying := _Scenery._Carrying.FRAMES if _is_reported else _Scenery._Carrying.NONE
	_scenery = _Scenery.new(geometry, _step, _Scenery._Carrying.STEPS if _is_scripted else carrying)
	if _is_scripted:
		driver = _Driver.new(_Prediction.new(_scenery))
		movement._prediction = driver.prediction
		driver.prediction.payload_ready.connect(payload_ready.emit)
		driver.mispredicted.connect(_count_correction)
		add_child(driver)
	elif not _is_reported:
		_predictor = _Predictor.new(_step)
		movement._predictor = _predictor
		_predictor.payload_ready.connect(payload_ready.emit)
		_predictor.mispredicted.connect(func(error: Vector2) -> void: _count_correction(error.length()))
	add_child(_scenery)
	for payload: PackedByteArray in _early:
		receive(payload)
	_early.clear()


func _runs() -> bool:
	_is_running = _is_running or (_step != null and _clock.is_ready)
	return _is_running


func _now() -> int:
	return maxi(_clock.now_usec() - _start_usec, 0)


func _set_traits(item: PackedInt64Array) -> void:
	movement.speed = float(item[1]) / _Step.UNIT
	movement.jump_speed = float(item[2]) / _Step.UNIT
	movement.is_frozen = item[3] & 1 != 0
	if _predictor != null:
		_predictor.is_busy = item[3] & 2 != 0


func _place(epoch: int, cause: String, at: Vector3) -> void:
	if cause not in ["spawn", "teleport", "frozen"]:
		_count_correction(at.distance_to(_reporter.position))
	if cause in ["horizontal_speed", "vertical_speed", "wall"] and not _has_advised:
		_has_advised = true
		push_warning("Tickhall: the server put the player back, for the limit %s. %s" % [cause, _advice()])
	_reporter.obey(epoch, at)
	movement.has_position = true
	movement.corrected.emit(movement.position, movement.velocity, cause)


func _advice() -> String:
	var advice := "If they moved fairly, adjust the TickhallLevel's Checks. If your game teleported them, "
	if movement._teleports == "any":
		return advice + "call Tickhall.movement.teleport(position) for that."
	if movement._teleports != "known":
		advice += "set its Teleports to known and save the scene. For a place that they have not been to, "
	return advice + "call Tickhall.movement.teleport(position), and set the TickhallLevel's Teleports to any."


func _count_correction(error: float) -> void:
	movement.corrections += 1
	last_error = error


# Anything but a vector of the level's dimensions becomes infinite.
func _widened(vector: Variant) -> Vector3:
	var fits := (vector is Vector2 or vector is Vector2i) if _dimensions == 2 else (vector is Vector3 or vector is Vector3i)
	return _Vectors.widened(vector) if fits else Vector3.INF


func _warn_once(message: String) -> void:
	if message not in _warnings:
		_warnings[message] = true
		push_warning("Tickhall: " + message)


func _on_teleport_asked(to: Variant) -> void:
	if not _is_reported:
		_warn_once("The server moves the players of this level, so teleport() does nothing. Use a TickhallPortal.")
	elif not _widened(to).is_finite():
		_warn_once("teleport() needs a finite Vector%d. It was ignored." % _dimensions)
	elif not movement.is_frozen:
		movement._note_teleport()
		report(to, null, _reporter._rotation)
		movement.corrected.emit(movement.position, movement.velocity, "teleport")


func _on_respawn_asked() -> void:
	payload_ready.emit(PackedByteArray([_Payload.Sent.RESPAWN]))
