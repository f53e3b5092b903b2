extends TickhallRoom
## Notes the ends of its boards' periods.

var ends: Array[Array] = []
var stumbles := false


func _request_score(player: TickhallPlayer, score: int) -> Variant:
	player.submit_score("laps", score)
	_stumble_if_told()
	var read := await this_room.leaderboard("laps").around(player.name, 0)
	return read.value[0].rank


func _on_period_end(board: String, rows: Array[Dictionary], period: Dictionary) -> void:
	players[0].add_stat("medals", 1)
	_stumble_if_told()
	ends.append([board, rows.size(), rows[0].name, period.number])


func _stumble_if_told() -> void:
	if stumbles:
		var nothing: Node = null
		nothing.get_parent()
