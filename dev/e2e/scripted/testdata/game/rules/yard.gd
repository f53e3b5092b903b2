extends TickhallRoom

var _step_times: Array[float] = []
var _stepped_to: Vector2


func _on_step(player: TickhallPlayer, position: Variant, time: float) -> void:
	if player == players[0]:
		_step_times.append(time)
		_stepped_to = position


# Answers the time between the first player's last two steps, and how far the last one ended from their footing.
func _request_last_step(_player: TickhallPlayer) -> Array:
	return [_step_times[-1] - _step_times[-2], _stepped_to.distance_to(players[0].footing as Vector2)]


func _request_wave_to_self(player: TickhallPlayer) -> void:
	this_room.emit_event_to([player], players.back().body as Node, "wave")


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
