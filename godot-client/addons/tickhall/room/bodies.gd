extends RefCounted
## Gives each player, and each other entity that Go moves, a node in the server's scene, and keeps it where the entity is.

const _BodyMaker := preload("body_maker.gd")
const _Runtime := preload("runtime.gd")
const _Understudy := preload("understudy.gd")

var _runtime: _Runtime
var _maker: _BodyMaker
var _understudy: _Understudy
# The last rotation that each entity had, if it ever turned.
var _rotations: Dictionary[int, Vector3] = {}
# Players whose bodies a script has freed, with where they were.
var _lost: Dictionary[TickhallPlayer, Variant] = {}


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	runtime.opening_level.connect(_open)
	runtime.player_joining.connect(_add_player)
	runtime.player_left.connect(_remove_player)
	runtime.turn_began.connect(_replace_lost)
	runtime.bridge.serve("add_body", _add)
	runtime.bridge.serve("remove_body", _remove)
	runtime.bridge.serve("hide_body", _hide)
	runtime.bridge.serve("move_bodies", _move)
	runtime.bridge.serve("place", _place)


func _open() -> void:
	_maker = _BodyMaker.new(_runtime.level, _runtime.opening)
	var understudy := _maker.add_understudy()
	if understudy != null:
		_understudy = _Understudy.new(_runtime, understudy, _maker._template)


func _add_player(player: TickhallPlayer, position: Variant) -> void:
	player.body = _maker.make_player(player)
	player.body.set_meta(TickhallPlayer._META, player)
	player.body.tree_exiting.connect(_on_exiting.bind(player._id))
	_runtime.entities.bind(player._id, player.body)
	_maker.add(player.body, position)
	if _understudy != null:
		_understudy.recast()


func _remove_player(player: TickhallPlayer) -> void:
	_lost.erase(player)
	_remove(player._id)
	player.body = null
	if _understudy != null:
		_understudy.recast()


func _on_exiting(id: int) -> void:
	var body := _runtime.entities.node_of(id)
	if body != null and _runtime.seated.has(id):
		_lost[_runtime.seated[id]] = body.get(&"global_position")


# A single-player script frees the player who dies, but this one is still in the room.
func _replace_lost() -> void:
	for player: TickhallPlayer in _lost.keys():
		if not is_instance_valid(player.body):
			_add_player(player, _lost[player])
		_lost.erase(player)


func _add(id: int, kind: String, is_mortal: bool, position: Variant) -> void:
	var body := _maker.make_other(id, kind, is_mortal)
	_runtime.entities.bind(id, body)
	_maker.add(body, position)


func _remove(id: int) -> void:
	var body := _runtime.entities.node_of(id)
	_runtime.entities.unbind(id)
	_rotations.erase(id)
	if body != null:
		body.queue_free()
		# A script that looks for a player in this frame must not find one who has left.
		body.remove_from_group(_BodyMaker.PLAYER_GROUP)


# Disabling a body takes it out of physics.
func _hide(id: int, is_hidden: bool) -> void:
	var body := _runtime.entities.node_of(id)
	if body != null:
		body.process_mode = Node.PROCESS_MODE_DISABLED if is_hidden else Node.PROCESS_MODE_INHERIT


func _place(id: int, position: Variant) -> void:
	var body := _runtime.entities.node_of(id)
	if body != null:
		body.set(&"global_position", position)


# The motion holds a position, a velocity and a rotation for each id.
func _move(ids: PackedInt64Array, motion: PackedVector3Array) -> void:
	for index in ids.size():
		var body := _runtime.entities.node_of(ids[index])
		if body == null:
			continue
		var position := motion[3 * index]
		var velocity := motion[3 * index + 1]
		var rotation := motion[3 * index + 2]
		var has_turned: bool = rotation != _rotations.get(ids[index], Vector3.ZERO)
		if has_turned:
			_rotations[ids[index]] = rotation
		if body is Node2D:
			(body as Node2D).global_position = Vector2(position.x, position.y)
			body.set(&"velocity", Vector2(velocity.x, velocity.y))
			if has_turned:
				(body as Node2D).global_rotation = rotation.z
		else:
			(body as Node3D).global_position = position
			body.set(&"velocity", velocity)
			if has_turned:
				(body as Node3D).global_rotation = rotation
