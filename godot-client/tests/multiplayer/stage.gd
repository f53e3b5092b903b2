extends Node
## A small game on Godot's multiplayer API, which tells all that happens to it.

signal told(line: String)

const Actor := preload("actor.gd")
const Pawn := preload("pawn.gd")

var actor := Actor.new()
var spawner := MultiplayerSpawner.new()


func _init() -> void:
	name = "Stage"
	actor.name = "Actor"
	spawner.name = "Spawner"
	spawner.spawn_path = ^".."
	spawner.spawn_function = _make_pawn
	spawner.spawned.connect(func(made: Pawn) -> void: _tell("spawned %s" % made.name))
	spawner.despawned.connect(func(gone: Pawn) -> void: _tell("despawned %s" % gone.name))
	actor.heard.connect(_on_heard)
	add_child(actor)
	add_child(spawner)


func _ready() -> void:
	multiplayer.peer_connected.connect(func(id: int) -> void: _tell("connected #%d" % id))
	multiplayer.peer_disconnected.connect(func(id: int) -> void: _tell("disconnected #%d" % id))
	multiplayer.connected_to_server.connect(_tell.bind("connected_to_server"))
	multiplayer.connection_failed.connect(_tell.bind("connection_failed"))
	multiplayer.server_disconnected.connect(_tell.bind("server_disconnected"))


## Has each side show a password, which must be "open".
func ask_for_password(own: String) -> void:
	var api: SceneMultiplayer = multiplayer
	api.auth_timeout = 0.0
	api.auth_callback = _check_password
	api.peer_authenticating.connect(func(id: int) -> void:
		_tell("authenticating #%d" % id)
		api.send_auth(id, own.to_utf8_buffer())
	)
	api.peer_authentication_failed.connect(func(id: int) -> void: _tell("refused #%d" % id))


func tell_bytes() -> void:
	var api: SceneMultiplayer = multiplayer
	api.peer_packet.connect(func(id: int, bytes: PackedByteArray) -> void:
		_tell("bytes %s #%d" % [bytes.get_string_from_utf8(), id])
	)


func pawn(called: String) -> Pawn:
	return get_node(called)


func hide_by_filter(called: String, from: int) -> void:
	pawn(called).synchronizer.add_visibility_filter(func(id: int) -> bool: return id != from and id != 0)


## Adds a pawn that no spawner makes, and hands it from the host to a player. It starts hidden.
func add_flag(authority: int) -> void:
	var flag: Pawn = _make_pawn("Flag")
	add_child(flag)
	flag.set_multiplayer_authority(authority)


## Spawns pawns whose state changes in every frame.
func crowd(count: int) -> void:
	# Godot counts each peer's updates. Peers who start in different frames, as
	# real ones do, never get equal packets, and so none can be sent as a repeat.
	var first: Pawn = spawner.spawn("Hidden")
	for id: int in multiplayer.get_peers():
		first.synchronizer.set_visibility_for(id, true)
		await get_tree().process_frame
	for index: int in count:
		var made: Pawn = spawner.spawn("Crowd%d" % index)
		get_tree().process_frame.connect(func() -> void: made.velocity += Vector2.ONE)


## Broadcasts so many packets of one byte, no two alike in a row.
func send_tiny(count: int) -> void:
	for number: int in count:
		(multiplayer as SceneMultiplayer).send_bytes([65 + number % 2])


## Sends the numbers from [param first] up to [param last] to everybody.
func count_off(first: int, last: int) -> void:
	for number: int in range(first, last + 1):
		actor.reliable.rpc(number)


func send_bulk(size: int) -> String:
	var bulk := Crypto.new().generate_random_bytes(size)
	actor.reliable.rpc(bulk)
	return _digest(bulk)


func _check_password(id: int, shown: PackedByteArray) -> void:
	var api: SceneMultiplayer = multiplayer
	_tell("password %s #%d" % [shown.get_string_from_utf8(), id])
	if shown.get_string_from_utf8() == "open":
		api.complete_auth(id)
	else:
		api.disconnect_peer(id)


func _make_pawn(called: String) -> Node:
	var made := Pawn.new()
	made.name = called
	made.synchronizer.public_visibility = called not in ["Hidden", "Flag"]
	made.changed.connect(func(what: String) -> void: _tell("%s %s" % [called, what]))
	return made


func _digest(bulk: PackedByteArray) -> String:
	return bulk.hex_encode().md5_text()


func _on_heard(method: String, sender: int, value: Variant) -> void:
	if value is PackedByteArray:
		var bulk: PackedByteArray = value
		value = _digest(bulk)
	_tell("%s %s #%d" % [method, value, sender])


func _tell(line: String) -> void:
	told.emit(line)
