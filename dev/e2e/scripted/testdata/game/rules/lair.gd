extends TickhallRoom


func _on_death(victim: Node, killer: Node) -> void:
	this_room.drop("loot", victim.global_position, "gold", 500)
	TickhallPlayer.of(killer).save.trophy = "horn"


func _request_exit(player: TickhallPlayer) -> void:
	player.teleport($"../Exit".global_position)


func _request_trophy(player: TickhallPlayer) -> Variant:
	return player.save.get("trophy")
