extends TickhallRoom


func _request_deposit(player: TickhallPlayer, then: String) -> Variant:
	return await records.update("guilds/7", func(guild: Dictionary) -> void:
		player.add_stat("gold", -10)
		guild.gold = guild.get("gold", 0) + 10
		guild.banner = Vector2i(3, 4)
		records.add("deposits")
		match then:
			"stumble":
				player.deliver(player.character, {"gold": 1000})
				guild.nothing.get_parent()
			"bloat":
				guild.log = "x".repeat(300_000)
	, true)


func _request_split(_player: TickhallPlayer) -> Variant:
	await records.update_many(["guilds/8", "guilds/7"], func(young: Dictionary, old: Dictionary) -> void:
		old.gold -= 5
		young.gold = 5
	)
	await records.update("guilds/9", func(guild: Dictionary) -> void: guild.gold = 0)
	await records.set_public("guilds/9")
	await records.delete("guilds/9")
	return await this_room.store_saves()


func _request_books(player: TickhallPlayer) -> Dictionary:
	var books := {"gold": player.stat("gold"), "deposits": (await records.count("deposits")).value, "guilds": {}}
	for guild: Dictionary in (await records.list("guilds/")).value.records:
		books.guilds[guild.key] = (await records.read(guild.key)).value.gold
	return books


func _request_give(player: TickhallPlayer, to: String) -> void:
	if player.add_stat("gold", -7):
		player.deliver(to, {"gold": 7})


func _request_mend(player: TickhallPlayer) -> void:
	player.save.is_mended = true
	player.check_deliveries()


func _on_delivery(player: TickhallPlayer, delivery: TickhallDelivery) -> bool:
	player.add_stat("gold", delivery.value.gold)
	if delivery.value.has("is_broken") and not player.save.has("is_mended"):
		delivery.value.nothing.get_parent()
	player.send("got", [delivery.sender_name, delivery.returned, str(player.stat("gold"))])
	return true
