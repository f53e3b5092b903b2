extends TickhallRoom

var starts := 0


func _on_match_start() -> void:
	starts += 1
	broadcast("go", this_room.players_of_team(1).size())


func _request_win(player: TickhallPlayer) -> Dictionary:
	this_room.update_ratings([int(player.team == 1), int(player.team == 2)])
	return {"rating": player.rating, "mode": settings.get("mode")}


func _request_win_and_stumble(player: TickhallPlayer) -> void:
	this_room.update_ratings([int(player.team == 1), int(player.team == 2)])
	player.set_rating("arena", 9000.0)
	this_room.update_ratings([1])
