extends "res://tests/harness/driven.gd"
## Starts as two players in turn, whose earlier games had searched: the first has had its match, and the second still waits.


func run(args: PackedStringArray) -> void:
	var client: TickhallClient = root.get_node("Tickhall")
	client.url = args[0]
	var endings: Array[String] = []
	client.matchmaking.search_ended.connect(func(result: TickhallResult) -> void: endings.append(result.code))
	var searching: Array[bool] = []
	for player: String in ["matched", "waiting"]:
		var loads := client.matchmaking._queue._loads_done
		await client.login(player, args[1])
		await client.friends.list()
		while client.matchmaking._queue._loads_done == loads:
			await process_frame
		searching.append(client.matchmaking.is_searching)
	await client.matchmaking.cancel()
	emit("done", {"searching": searching, "endings": endings})
