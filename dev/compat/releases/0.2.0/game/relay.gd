extends "scenario.gd"
## A dedicated host and two players pass packets, one exchange at a time.


func play() -> void:
	var host: TickhallHost = await open_host()
	var api: SceneMultiplayer = host.multiplayer
	api.server_relay = false
	var players: Array[TickhallClient] = [client, another_client()]
	for player: TickhallClient in players:
		must(await player.login_as_guest())
		must(await player.join("arena"))
		var own: SceneMultiplayer = SceneMultiplayer.new()
		own.server_relay = false
		get_tree().set_multiplayer(own, player.get_path())
		own.multiplayer_peer = player.multiplayer_peer()
		own.peer_packet.connect(func(from: int, bytes: PackedByteArray) -> void:
			note("%d got from %d" % [own.get_unique_id(), from], bytes)
		)
		await until(func() -> bool: return own.get_peers().has(1) and api.get_peers().has(own.get_unique_id()))
	var third: Dictionary = host.peer.identity(3)
	note("the host knows 3", [third["name"] == players[1].account.username, third["account"], third["guest"], third["staff"]])
	note("the room's map", client.room["settings"]["map"])
	api.peer_packet.connect(func(from: int, bytes: PackedByteArray) -> void: note("the host got from %d" % from, bytes))
	await _pass(client.multiplayer as SceneMultiplayer, [1, 2], 1, 1)
	await _pass(api, [3], 3, 1)
	await _pass(api, [4, 5, 6], 0, 2)
	must(await host.store_save(2, {"wins": 3}))
	note("the save", must(await host.load_save(2)))
	host.peer.refuse_new_connections = true
	host.peer.kick(3, "Goodbye.")
	note("3 left", (await players[1].left)[0])
	await until(func() -> bool: return not api.get_peers().has(3))
	outcome("a round trip", await host.load_save(2))
	host.close()
	note("2 left", (await client.left)[0])
	await get_tree().create_timer(0.2).timeout


func _pass(from: SceneMultiplayer, bytes: PackedByteArray, to: int, listeners: int) -> void:
	var wanted: int = notes.size() + listeners
	from.send_bytes(bytes, to)
	await until(func() -> bool: return notes.size() >= wanted)
