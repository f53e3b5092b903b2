extends TickhallRoom

signal answered(buyer: TickhallPlayer)


## Answers once the buyer has accepted, or has left.
func _request_sell(seller: TickhallPlayer, buyer_name: String, item: String, price: int) -> Variant:
	var buyer := _named(buyer_name)
	var buyers_bag: Array = buyer.save.bag
	buyer.send("offer", {"item": item, "price": price})
	while await answered != buyer:
		pass
	seller.add_stat("gold", price)
	seller.save.bag.erase(item)
	seller.send("sold", item)
	if item == "sword":
		seller.save.bag.no_such_method()
	buyers_bag.append(item)
	if buyer.is_present:
		buyer.add_stat("gold", -price)
	return seller.save.bag


func _request_accept(buyer: TickhallPlayer) -> void:
	answered.emit(buyer)


func _on_leave(player: TickhallPlayer) -> void:
	await get_tree().create_timer(0.1).timeout
	answered.emit(player)


func _request_keep_node(player: TickhallPlayer) -> void:
	player.save.bag.append(player.body)


func _request_send_node(player: TickhallPlayer) -> void:
	player.send("body", player.body)


func _request_echo(_player: TickhallPlayer, value: Variant) -> Variant:
	return value


func _request_overflow(player: TickhallPlayer) -> void:
	player.add_stat("gold", 1)
	_dive()


func _dive() -> void:
	_dive()


func _request_wait_in_vain(_player: TickhallPlayer) -> void:
	var doomed := Node.new()
	await get_tree().process_frame
	doomed.free.call_deferred()
	await doomed.renamed


func _request_recurse(player: TickhallPlayer) -> void:
	player.hurt(1)


func _on_hurt(target: Node, _amount: int, _by: Node) -> int:
	TickhallPlayer.of(target).hurt(1)
	return 0


func _request_whisper(player: TickhallPlayer, secret: String) -> void:
	player.set_private_property("secret", secret)
	player.set_property("whispered", true)


func _request_store(_player: TickhallPlayer) -> TickhallResult:
	return await this_room.store_saves()


func grant(player: TickhallPlayer) -> void:
	player.add_stat("gold", 1000)


func _named(player_name: String) -> TickhallPlayer:
	return players.filter(func(player: TickhallPlayer) -> bool: return player.name == player_name).front()
