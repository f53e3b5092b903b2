extends TickhallRoom
## Hands a player what was sent to them, also while they were away.


func _on_delivery(player: TickhallPlayer, delivery: TickhallDelivery) -> bool:
	var gold: int = delivery.value.get("gold", 0)
	if not player.add_stat("gold", gold):
		return false
	player.send("toast", delivery.value.get("note", "You were sent %d gold." % gold))
	return true


func _on_revive(player: TickhallPlayer) -> void:
	player.check_deliveries()
