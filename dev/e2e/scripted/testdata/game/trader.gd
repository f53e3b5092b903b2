extends SceneTree
## A player's game. It loads the market's scene, and does what the test's lines say, each as [name, value] in JSON.

var _client: TickhallClient
var _reader := Thread.new()


func _initialize() -> void:
	await process_frame
	_client = root.get_node("Tickhall")
	_client.url = OS.get_cmdline_user_args()[0]
	_client.scene_mode = TickhallClient.SceneMode.CHANGE
	_client.message.connect(func(message_name: String, value: Variant) -> void: _emit(message_name, {"value": value}))
	await _client.login_as_guest()
	var joined := await _client.join("market")
	_emit("joined", {"ok": joined.ok, "name": _client.me.name, "has_rules": current_scene.get_node("Shop").has_method("_request_buy")})
	_client.joined.connect(_emit.bind("rejoined", {"value": true}))
	while true:
		_reader.start(func() -> String: return OS.read_string_from_stdin(4096))
		while _reader.is_alive():
			await process_frame
		var order: Array = JSON.parse_string(_reader.wait_to_finish())
		if order.is_empty():
			break
		var result := await _client.request(order[0], order[1])
		_emit("reply", {"code": result.code, "value": result.value})
	quit()


func _emit(event: String, fields: Dictionary) -> void:
	print(JSON.stringify(fields.merged({"event": event})))
