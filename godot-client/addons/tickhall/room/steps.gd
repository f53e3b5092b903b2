extends RefCounted
## Moves the players of the mode scripted, each by their own _tickhall_step, on the inputs that Go has buffered.

## A tick's steps begin. They run in one call, before its requests and its turn, the oldest first.
signal steps_began
signal steps_ended

const _Contacts := preload("../steps/contacts.gd")
const _Crossings := preload("crossings.gd")
const _Geometry := preload("../movement/geometry.gd")
const _Layout := preload("../steps/layout.gd")
const _Lifts := preload("../movement/lifts.gd")
const _Payload := preload("../movement/payload.gd")
const _Pose := preload("../look/pose_channels.gd")
const _RemoteCopy := preload("../world/remote_copy.gd")
const _Runtime := preload("runtime.gd")
const _Scenery := preload("../movement/scenery.gd")
const _Space := preload("../movement/space.gd")
const _Stepper := preload("../steps/stepper.gd")
const _Vectors := preload("../vectors.gd")

## The step that ends at this tick.
var now := 0
## Null in another mode, or where nothing follows a path.
var lifts: _Lifts

var _runtime: _Runtime
var _scenery: _Scenery
var _crossings: _Crossings
var _walkers: Dictionary[int, _Walker] = {}
var _players_collide := false
var _has_complained := false


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	runtime.opening_level.connect(_open)


func _open() -> void:
	# A test room has no geometry, and takes no steps.
	if _runtime.opening.mode != "scripted" or "geometry" not in _runtime.opening:
		return
	Engine.physics_ticks_per_second = _Stepper.PER_SECOND
	for node in _runtime.level.find_children("*", "", true, false):
		if node is TickhallWorld:
			_players_collide = (node as TickhallWorld).players_collide
	var packed: PackedByteArray = _runtime.opening.geometry
	var geometry := _Geometry.new(packed)
	_scenery = _Scenery.new(geometry, _Space.new(geometry), _Scenery._Carrying.STEPS)
	lifts = _scenery.lifts
	_runtime.add_child(_scenery)
	_crossings = _Crossings.new(_runtime.get_tree())
	_runtime.get_tree().node_added.connect(_unshare_shape)
	_runtime.player_joining.connect(_on_joining)
	_runtime.player_left.connect(func(player: TickhallPlayer) -> void: _walkers.erase(player._id))
	_runtime.frame_began.connect(_on_frame)
	_runtime.bridge.serve("steps", _take)
	_runtime.bridge.serve("step_scenery", func(payload: PackedByteArray) -> void: _Payload.items(payload).map(_scenery.obey))
	_runtime.bridge.serve("step_teleport", _teleport)
	_runtime.bridge.serve("step_changes", _obey)


# Bodies made from one scene share its shapes, so one player's crouch would shrink them all.
func _unshare_shape(node: Node) -> void:
	if (node is CollisionShape2D or node is CollisionShape3D) and _is_under_stepped_body(node):
		var shape: Resource = node.get(&"shape")
		if shape != null and not shape.resource_local_to_scene:
			shape = shape.duplicate()
			shape.resource_local_to_scene = true
			node.set(&"shape", shape)


static func _is_under_stepped_body(node: Node) -> bool:
	var above := node.get_parent()
	while above != null and not _Stepper.can_step(above):
		above = above.get_parent()
	return above != null


# The state's first values must be taken before a hook changes them.
func _on_joining(player: TickhallPlayer, position: Variant) -> void:
	_walkers[player._id] = _Walker.new(player, _Vectors.widened(position))
	_find_body(_walkers[player._id])


func _on_frame(index: int) -> void:
	var number := maxi(now - _Runtime.FRAMES_IN_TURN + 1 + index, 0)
	_scenery.show_frame(_Space.time_of(number))
	_scenery.show_step(number)


# A script may free a player's body, which is then made again.
func _find_body(walker: _Walker) -> void:
	var body: Node = walker.player.body if is_instance_valid(walker.player.body) else null
	if body == null or not body.is_inside_tree():
		walker.stepper = null
	elif _Stepper.can_step(body):
		if walker.stepper == null or not is_same(walker.stepper.body, body):
			walker.adopt(body)
			_runtime.bridge.tell("step_layout", [walker.player._id, walker.stepper.input._layout.to_json()])
	elif not _has_complained:
		_has_complained = true
		push_error("Nobody can move, as the level's mode is scripted and its player has no _tickhall_step. Set the TickhallWorld's Player to a CharacterBody whose script has that method.")


func _teleport(id: int, position: Variant) -> void:
	var walker := _walkers[id]
	_find_body(walker)
	walker.position = _Vectors.widened(position)
	walker.teleports += 1
	walker.is_overruled = true
	if is_instance_valid(walker.player.body):
		walker.player.body.set(&"global_position", position)
	if walker.stepper != null:
		var body := walker.stepper.body
		_Contacts.restore(body, body.get(&"global_transform"), position * 0.0, 0, null)


func _obey(id: int, push: Variant, is_frozen: bool) -> void:
	var walker := _walkers[id]
	_find_body(walker)
	walker.is_frozen = is_frozen
	walker.is_overruled = true
	if walker.stepper != null:
		walker.stepper.body.set(&"velocity", walker.stepper.body.get(&"velocity") + push)


# Returns the position after each step, and then each player's rotation.
func _take(tick_step: int, ids: Variant, batch: Variant) -> PackedByteArray:
	now = tick_step
	var walkers: Array[_Walker] = []
	for id: int in [] if ids == null else ids:
		var walker := _walkers[id]
		_find_body(walker)
		# A player who has just joined has taken every step up to now.
		walker.number = now if walker.number < 0 else walker.number
		walker.begin(_players_collide)
		walkers.append(walker)
	_runtime.journal.settle()
	_crossings.begin()
	steps_began.emit()
	var vectors := PackedVector3Array()
	if batch != null:
		var bytes: PackedByteArray = batch
		vectors = _take_batch(walkers, bytes.to_int32_array(), bytes.to_float32_array())
	# One player's hit-stop must not slow the room.
	Engine.time_scale = 1.0
	_scenery.show_step(now)
	for walker in walkers:
		if walker.is_overruled:
			_tell_state(walker)
		vectors.append(walker.end())
	steps_ended.emit()
	_crossings.report()
	_runtime.journal.settle()
	return vectors.to_byte_array()


func _take_batch(walkers: Array[_Walker], words: PackedInt32Array, floats: PackedFloat32Array) -> PackedVector3Array:
	var positions := PackedVector3Array()
	var journal := _runtime.journal
	var shown := -1
	var at := 0
	while at < words.size():
		var walker := walkers[words[at]]
		var number := now - words[at + 1]
		if number != shown:
			shown = number
			_scenery.show_step(number)
		if walker.has_moved and _crossings.is_needed:
			_crossings.test(walker.stepper.body)
		positions.append(walker.take(words, floats, at + 2, number))
		if number % _Stepper.CHECK_EVERY == 0:
			_tell_state(walker)
		# So that an error in one player's step undoes nothing of another's.
		if journal.has_entries():
			journal.settle()
		at += 2 + _Layout.HEAD_WORDS + (words[at + 2] >> 16 & 0xff) + (words[at + 2] >> 24)
	return positions


func _tell_state(walker: _Walker) -> void:
	if walker.stepper == null:
		return
	var state := var_to_bytes([walker.teleports, walker.is_frozen, walker.stepper.state.to_wire()])
	if walker.is_overruled or state != walker.told or walker.number - walker.told_at >= _Stepper.PER_SECOND:
		walker.is_overruled = false
		walker.told = state
		walker.told_at = walker.number
		_runtime.bridge.tell("step_state", [walker.player._id, walker.number, state])


class _Walker:
	var player: TickhallPlayer
	## Null while the player has no body that can step.
	var stepper: _Stepper
	var position: Vector3
	## The last step taken.
	var number := -1
	var teleports := 0
	var is_frozen := false
	## Whether the player's game cannot have predicted the state.
	var is_overruled := false
	## Whether a step of this tick has just moved a body that areas can see.
	var has_moved := false
	var told: PackedByteArray
	var told_at := 0

	var _flat: CharacterBody2D
	var _solid: CharacterBody3D
	var _is_shown := true
	var _is_off_layers := false
	# The instance ids of the body's nodes that declare is_remote.
	var _aware := PackedInt64Array()

	func _init(whose: TickhallPlayer, at: Vector3) -> void:
		player = whose
		position = at

	func adopt(body: Node) -> void:
		stepper = _Stepper.of(body)
		_flat = body as CharacterBody2D
		_solid = body as CharacterBody3D
		_is_off_layers = false
		_aware.clear()
		for node: Node in [body] + body.find_children("*", "", true, false):
			if _RemoteCopy.AWARE in node:
				_aware.append(node.get_instance_id())
		teleports += 1
		is_overruled = true
		# A hidden player's body is disabled, but their game goes on stepping it.
		body.set(&"disable_mode", CollisionObject2D.DISABLE_MODE_KEEP_ACTIVE)

	## Bodies that would block each other leave their layers while the steps run.
	func begin(players_collide: bool) -> void:
		has_moved = false
		if stepper == null:
			return
		_is_shown = stepper.body.can_process()
		var blocks := _flat.collision_layer & _flat.collision_mask if _flat != null else _solid.collision_layer & _solid.collision_mask
		if not _is_shown or (blocks != 0 and not players_collide):
			_set_on_layers(false)

	func take(words: PackedInt32Array, floats: PackedFloat32Array, at: int, step: int) -> Vector3:
		number = step
		if stepper == null:
			return position
		if _aware.is_empty():
			stepper.take(words, floats, at, step, is_frozen)
		else:
			# A step must run as it does in the player's own game.
			_set_remote(false)
			stepper.take(words, floats, at, step, is_frozen)
			_set_remote(true)
		if not is_instance_valid(stepper.body) or not stepper.body.is_inside_tree():
			stepper = null
			has_moved = false
			return position
		var before := position
		position = _solid.global_position if _solid != null else Vector3(_flat.global_position.x, _flat.global_position.y, 0.0)
		has_moved = _is_shown and position != before
		return position

	## Returns the rotation.
	func end() -> Vector3:
		if stepper == null:
			return Vector3.ZERO
		if _is_shown and _is_off_layers:
			_set_on_layers(true)
		if _solid != null:
			return _solid.global_rotation
		var heading: float = _Pose.heading(_flat)
		return Vector3(0.0, 0.0, heading)

	func _set_remote(is_remote: bool) -> void:
		for id in _aware:
			if is_instance_id_valid(id):
				instance_from_id(id).set(_RemoteCopy.AWARE, is_remote)

	func _set_on_layers(is_on: bool) -> void:
		_is_off_layers = not is_on
		if _flat != null:
			PhysicsServer2D.body_set_collision_layer(_flat.get_rid(), _flat.collision_layer if is_on else 0)
		else:
			PhysicsServer3D.body_set_collision_layer(_solid.get_rid(), _solid.collision_layer if is_on else 0)
