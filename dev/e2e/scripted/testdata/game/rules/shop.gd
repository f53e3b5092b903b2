extends TickhallRoom

const PRICES := {"potion": 5, "sword": 30, "castle": 5000}


func _on_join(player: TickhallPlayer) -> void:
	player.save.get_or_add("bag", [])


func _request_buy(player: TickhallPlayer, item: String) -> Variant:
	if not PRICES.has(item) or not player.add_stat("gold", -PRICES[item]):
		return fail("no_gold", "You cannot buy that.")
	player.save.bag.append(item)
	return player.save.bag


func _request_goods(player: TickhallPlayer) -> Dictionary:
	return {"gold": player.stat("gold"), "bag": player.save.bag}


func _request_travel(player: TickhallPlayer, level: String) -> void:
	player.go_to(level)
