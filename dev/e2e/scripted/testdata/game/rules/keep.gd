extends TickhallRoom


func _on_admit(_player: TickhallPlayer) -> Variant:
	return fail("crowded", "Two is enough.") if players.size() >= settings.get("most", 9) else null


func _on_join(player: TickhallPlayer) -> void:
	player.set_max_health(80)


func _on_loaded(player: TickhallPlayer) -> void:
	player.send("welcome", this_room.level)


func _on_save(player: TickhallPlayer) -> void:
	player.save.stored_at = this_room.now()


func _on_chat(_player: TickhallPlayer, text: String, _channel: String) -> Variant:
	if "spam" in text:
		return fail("spam", "No spam.")
	return text.replace("darn", "****")


func _on_ability(player: TickhallPlayer, _ability: String) -> Variant:
	return null if player.add_stat("mana", -1) else fail("no_mana")


func _on_hurt(target: Node, amount: int, _by: Node) -> int:
	return amount - TickhallPlayer.of(target).save.get("armour", 0)


func _on_death(victim: Node, killer: Node) -> void:
	TickhallPlayer.of(killer).add_stat("kills", 1)
	this_room.drop("purse", killer.global_position, "gold", 7)
	broadcast("died", TickhallPlayer.of(victim).name)


func _on_pickup(player: TickhallPlayer, stat: String, amount: int) -> void:
	player.send("took", [stat, amount])


func _on_door(player: TickhallPlayer, door: Node) -> Variant:
	return null if player.stat("kills") > 0 else fail("unworthy", "%s opens for a victor." % door.name)


func _on_portal(player: TickhallPlayer, portal: Node) -> Variant:
	player.send("portal", portal.name)
	return false


func _on_close() -> void:
	await get_tree().create_timer(0.2).timeout
	for player in players:
		player.add_stat("medals", 1)


func _request_arm(player: TickhallPlayer) -> void:
	player.save.armour = 10
	player.add_stat("mana", 1)


func _request_botch(player: TickhallPlayer) -> void:
	player.hurt(30)
	player.set_max_health(5)
	player.add_stat("shame", 1)
	player.save.armour.no_such_method()


func _request_look(player: TickhallPlayer) -> Dictionary:
	return {
		"health": player.health, "max_health": player.get_property("max_health"), "shame": player.get_property("shame"),
		"is_shut": this_room.is_wall_solid(get_node("../Gate")), "medals": player.stat("medals"), "x": player.body.global_position.x,
	}


func _request_teleport(player: TickhallPlayer, to: Vector2) -> void:
	player.teleport(to)


func _request_shut(_player: TickhallPlayer) -> void:
	this_room.set_door_open(get_node("../Gate"), false)


func _request_start(_player: TickhallPlayer) -> void:
	this_room.is_locked = true
	this_room.is_match = true


func _request_store(player: TickhallPlayer) -> bool:
	var stored := await this_room.store_saves()
	return stored.ok and player.save.has("stored_at")


func _request_march(_player: TickhallPlayer) -> void:
	this_room.go_together(players, "field")


func _request_end(_player: TickhallPlayer) -> void:
	this_room.close("The match is over.")


func _request_kick(player: TickhallPlayer) -> void:
	player.kick("Begone.")
