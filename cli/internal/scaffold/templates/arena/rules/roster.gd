extends TickhallRoom
## Puts each player on the scoreboard, in their team's colour and at their team's base.

@export var state: MatchState


func _on_join(player: TickhallPlayer) -> void:
	(player.body as Fighter).team = player.team
	# A player who comes back finds their line as they left it.
	state.lines.get_or_add(player.account, {
		"name": player.name, "team": player.team, "goals": 0, "knockouts": 0,
		"rating": roundi(player.rating), "rating_change": 0,
	})
	player.revive()


func _on_revive(player: TickhallPlayer) -> void:
	(player.body as Fighter).is_out = false
	var seat := this_room.players_of_team(player.team).find(player)
	player.respawn("%s%d" % [Teams.name_of(player.team), seat % 2 + 1])
	player.set_frozen(state.phase in [MatchState.Phase.GATHERING, MatchState.Phase.COUNTDOWN])


func _on_fall(player: TickhallPlayer) -> void:
	player.revive()


func _on_leave(player: TickhallPlayer) -> void:
	broadcast("news", "%s left" % player.name)
	if not this_room.has_match_started:
		state.lines.erase(player.account)
