extends "res://tests/harness/driven.gd"
## Evaluates each line that a Go test sends as an expression on itself, and prints its value.

const Pawn := preload("pawn.gd")
const Stage := preload("stage.gd")

var client := TickhallClient.new()
var stage := Stage.new()
var api: SceneMultiplayer
var peer: MultiplayerPeer
var hosts: Array[TickhallHost] = []

var _sent := Vector2i.ZERO


func run(args: PackedStringArray) -> void:
	client.url = args[0]
	api = get_multiplayer()
	root.add_child(client)
	_raise(stage, root)
	while true:
		var expression := Expression.new()
		expression.parse(await read_line())
		var value: Variant = expression.execute([], self)
		if expression.has_execute_failed():
			push_error(expression.get_error_text())
		if value is Callable:
			var slow: Callable = value
			value = await slow.call()
		emit("value", {"text": str(value)})


func listen(port: int) -> int:
	var socket := WebSocketMultiplayerPeer.new()
	socket.create_server(port, "127.0.0.1")
	return _use(socket)


func dial(port: int) -> int:
	var socket := WebSocketMultiplayerPeer.new()
	socket.handshake_timeout = 60.0
	socket.create_client("ws://127.0.0.1:%d" % port)
	return _use(socket)


func join(level: String, options: Dictionary) -> TickhallResult:
	if not client.account.is_logged_in:
		await client.login_as_guest()
	return await client.join(level, options)


## Ends the present peer as [param how] says, and then joins and assigns as a Host button does.
func join_again(how: String, level: String, options: Dictionary) -> TickhallResult:
	match how:
		"close":
			peer.close()
		"leave":
			client.leave()
	var result: TickhallResult = await client.join(level, options)
	if result.ok and level == "relay":
		await load_scene(0.1)
		assign()
	return result


## Starts a join whose ticket comes only after the present room has ended.
func join_slowly(level: String) -> void:
	var ask := func() -> TickhallResult:
		await client.left
		return await client._ask_for_ticket({"level": level})
	var result: TickhallResult = await client._connection.join(ask)
	emit("told", {"text": "slow join: %s" % result})


func assign() -> int:
	return _use(client.multiplayer_peer())


## Loads a scene the slow way: frames go on for half of the time, and then stop.
func load_scene(seconds: float) -> void:
	await create_timer(seconds / 2.0).timeout
	OS.delay_msec(int(seconds * 500.0))


func start_meter() -> void:
	client._playing.session().mailbox.posted.connect(func(record: PackedByteArray) -> void:
		_sent += Vector2i(1, record.size())
	)


## Returns how many messages and bytes are sent in so many frames, or with 0 since the start.
func read_meter(frames: int) -> Array[int]:
	if frames > 0:
		_sent = Vector2i.ZERO
	for _frame: int in frames:
		await process_frame
	return [_sent.x, _sent.y]


## Has every peer see a pawn of this player's, whose state of so many bytes changes in each frame.
func own_pawn(owner_id: int, bytes: int) -> void:
	var pawn := Pawn.new()
	pawn.name = "Own"
	pawn.editor_description = "x".repeat(bytes)
	pawn.synchronizer.replication_config.add_property(^".:editor_description")
	pawn.set_multiplayer_authority(owner_id)
	pawn.synchronizer.set_multiplayer_authority(owner_id)
	stage.add_child(pawn)
	if owner_id == api.get_unique_id():
		process_frame.connect(func() -> void: pawn.velocity.x += 1.0)


func cut_socket() -> void:
	client._playing.session().socket._peer.close(-1)


## Opens a room whose game stores "last" for whoever leaves.
func open_room(called: String, key: String) -> TickhallResult:
	var host := TickhallHost.new()
	host.client.url = client.url
	root.add_child(host)
	var result: TickhallResult = await host.open(called, key)
	if result.ok:
		hosts.append(host)
		_raise(Stage.new(), host)
		host.multiplayer.peer_disconnected.connect(host.store_save.bind("last"))
	return result


func load_save(room: int, id: int) -> Variant:
	var result: TickhallResult = await hosts[room].load_save(id)
	return result.value if result.ok else result.code


func _raise(game: Stage, parent: Node) -> void:
	game.told.connect(func(line: String) -> void: emit("told", {"text": line}))
	parent.add_child(game)


func _use(chosen: MultiplayerPeer) -> int:
	peer = chosen
	api.multiplayer_peer = chosen
	return chosen.get_unique_id()
