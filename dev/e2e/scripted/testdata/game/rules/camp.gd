extends TickhallRoom
## Tells each player what the rules know of their party and blocks.


func _on_join(player: TickhallPlayer) -> void:
	_on_groups_changed(player)


func _on_groups_changed(player: TickhallPlayer) -> void:
	var blocked := this_room.players.filter(player.has_blocked).size()
	player.set_property("groups", "%d %s %d" % [player.party, player.is_party_leader, blocked])
