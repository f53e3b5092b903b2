extends TickhallRoom
## Pays the cup's prizes, unless its room was made to stumble.


func _on_period_end(board: String, rows: Array[Dictionary], _period: Dictionary) -> void:
	for row in rows:
		records.deliver(row.character, {"prize": "%s %d" % [board, row.rank]})
	if "stumble" in settings:
		var nothing: Node = null
		nothing.get_parent()


func _on_delivery(player: TickhallPlayer, delivery: TickhallDelivery) -> bool:
	player.send("prize", delivery.value.prize)
	return true
