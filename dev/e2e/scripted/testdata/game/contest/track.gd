extends TickhallRoom
## Scores on boards that another level declares.


func _request_score(player: TickhallPlayer, score: int) -> Variant:
	player.submit_score("cup", score)
	player.add_stat("gold", 10)
	var read := await this_room.leaderboard("cup").around(player.name, 0)
	return [read.value[0].rank, read.value[0].score]


func _request_stumble(player: TickhallPlayer) -> void:
	player.submit_score("cup", 9223372036854775807)
	player.add_stat("gold", 1000)
	var nothing: Node = null
	nothing.get_parent()


func _request_read(_player: TickhallPlayer, names: Array) -> Variant:
	var earned := this_room.leaderboard("earned")
	return [(await earned.players(names)).value[0].score, (await earned.period()).value.size, (await earned.top(500)).code]
