extends TickhallRoom


func _on_fall(player: TickhallPlayer) -> void:
	player.send("fell", player.name)


func _on_hurt(target: Node, amount: int, _by: Node) -> int:
	TickhallPlayer.of(target).save.count += 1
	return amount


func _request_player(player: TickhallPlayer, method: String, args: Array) -> Variant:
	return player.callv(method, args)


func _request_room(_player: TickhallPlayer, method: String, node: String, args: Array) -> Variant:
	return this_room.callv(method, [get_parent().get_node(node)] + args)


func _request_sees_last(player: TickhallPlayer) -> bool:
	return player.sees(players.back().body)


func _request_latency(player: TickhallPlayer) -> float:
	return player.latency


func _request_slow_down(_player: TickhallPlayer) -> float:
	Engine.physics_ticks_per_second = 30
	await get_tree().create_timer(0.2).timeout
	return get_physics_process_delta_time()


# The order to drop and the later change of the save travel in one packet.
func _request_drop_and_count(player: TickhallPlayer) -> void:
	player.save.count = 0
	await get_tree().process_frame
	this_room.drop("thorn", Vector2(-900, 0), "gold", 1)
	await get_tree().process_frame
	player.save.count = 10


func _request_count(player: TickhallPlayer) -> int:
	return player.save.count
