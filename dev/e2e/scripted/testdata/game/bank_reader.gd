extends SceneTree
## A player's game that reads the bank's public records, from no room.


func _initialize() -> void:
	await process_frame
	var client: TickhallClient = root.get_node("Tickhall")
	client.url = OS.get_cmdline_user_args()[0]
	var early := await client.records.read("guilds/7")
	client.login_as_guest()
	var seen: Array = [early.code, (await client.records.read("guilds/7")).value, (await client.records.read("guilds/8")).code]
	seen.append((await client.records.list("guilds/")).value)
	print(JSON.stringify({"event": "seen", "text": var_to_str(seen).replace("\n", "")}))
	quit()
