extends TickhallRoom
## Tells each player what the rules know of their party, friends and blocks.


func _on_join(player: TickhallPlayer) -> void:
	_on_groups_changed(player)


func _on_groups_changed(player: TickhallPlayer) -> void:
	var blocked := this_room.players.filter(player.has_blocked).size()
	var friends := this_room.players.filter(func(other: TickhallPlayer) -> bool: return player.is_friend_of(other.account)).size()
	player.set_property("groups", "%d %s %d %d" % [player.party, player.is_party_leader, friends, blocked])
