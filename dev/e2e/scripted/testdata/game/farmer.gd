extends SceneTree
## A player's game. It tries keys, is sent to one, and reports the room that it is in after each reconnection.

var _client: TickhallClient


func _initialize() -> void:
	await process_frame
	_client = root.get_node("Tickhall")
	_client.url = OS.get_cmdline_user_args()[0]
	await _client.login_as_guest()
	var codes: Array[String] = []
	for key: Variant in ["", "hermit", 7]:
		codes.append((await _client.join("farm", {"key": key})).code)
	codes.append(_client.room.key)
	await _client.request("visit", "ada")
	await _client.joined
	await _client.request("plant", "corn")
	print(JSON.stringify({"event": "planted", "codes": codes}))
	await _client.joined
	var seen := await _client.request("look")
	print(JSON.stringify({"event": "back", "farm": seen.value}))
	quit()
