extends TickhallRoom


func _upgrade_save(save: Dictionary, _from_version: int) -> void:
	save.chest = Array(save.get("bag", []), TYPE_STRING, &"", null)
	save.erase("bag")


func _request_chest(player: TickhallPlayer) -> Array:
	return [player.save.chest, player.save.chest.is_typed(), player.save.has("bag")]


func _request_place(player: TickhallPlayer) -> Vector3:
	return player.body.global_position


func _request_spend(player: TickhallPlayer, coins: Variant) -> Variant:
	player.save.wallet.coins = coins
	return player.save.wallet.coins


func _request_wallet(player: TickhallPlayer) -> Variant:
	return player.save.get("wallet")


func _request_gold(player: TickhallPlayer) -> int:
	return player.stat("gold")
