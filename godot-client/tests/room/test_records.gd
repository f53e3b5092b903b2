extends "room_case.gd"

const BANK := "guilds/7"


func test_an_update_changes_a_record_and_a_player_together() -> void:
	for gold: int in [10, 20]:
		check_eq((await ada_does(_deposit.bind(_nothing))).value, {"gold": gold})
	check_eq(ada.stat("gold"), 80)
	check_eq((await room.records.read(BANK)).value, {"gold": 20})
	check_eq((await room.records.read("guilds/8")).value, {})


func test_a_refusal_or_too_large_a_record_undoes_the_whole_function() -> void:
	var refuse := func(_guild: Dictionary) -> Variant: return TickhallRoom.fail("shut", "The bank is shut.")
	var bloat := func(guild: Dictionary) -> void: guild.log = "x".repeat(300_000)
	check_eq((await ada_does(_deposit.bind(refuse))).code, "shut")
	check_eq((await ada_does(_deposit.bind(bloat))).code, "record_too_large")
	await _check_nothing_changed()


func test_each_mistake_in_the_function_undoes_it() -> void:
	var mistakes: Dictionary[String, Callable] = {
		NULL_CALL: func(_guild: Dictionary) -> void: stumble(),
		"is an Object": func(guild: Dictionary) -> void: guild.owner = ada,
		"must answer at once": func(_guild: Dictionary) -> void: await get_tree().process_frame,
		"returned a new Dictionary": func(_guild: Dictionary) -> Dictionary: return {"gold": 5},
		"delivery_too_large": func(_guild: Dictionary) -> void: ada.deliver("Bo", {"text": "x".repeat(20_000)}),
		"id or name": func(_guild: Dictionary) -> void: ada.deliver(bo, {}),
		"bad_key": func(_guild: Dictionary) -> void: room.records.add("a\nb"),
	}
	for complaint in mistakes:
		expect_error(complaint)
		check_eq((await ada_does(_deposit.bind(mistakes[complaint]))).code, "script_error", complaint)
	await _check_nothing_changed()


func test_a_function_whose_parameters_do_not_fit_is_an_error() -> void:
	expect_error("Expected 1 argument")
	check_eq((await room.records.update_many(["a", "b"], _nothing)).code, "script_error")


func test_a_player_who_left_during_the_wait_deposits_nothing() -> void:
	expect_error("Ada has left")
	bazaar.deed = _deposit.bind(_nothing)
	room.send(ada, "do")
	room.leave(ada)
	await room.tick(2)
	await _check_nothing_changed()


func test_an_error_before_the_await_drops_the_update() -> void:
	expect_error(NULL_CALL)
	var result := await ada_does(func(player: TickhallPlayer) -> Variant:
		stumble()
		return await _deposit(player, _nothing)
	)
	check_eq(result.code, "script_error")
	await room.tick(2)
	await _check_nothing_changed()


func test_several_records_and_their_pages() -> void:
	var result := await room.records.update_many(["lots/b", "lots/a", "other"], func(b: Dictionary, a: Dictionary, other: Dictionary) -> void:
		a.price = 1
		b.price = 2
		other.price = 3
	)
	check_eq(result.value, [{"price": 2}, {"price": 1}, {"price": 3}])
	check((await room.records.set_public("lots/b")).ok)
	check_eq((await room.records.list("lots/", "", 1)).value,
			{"records": [{"key": "lots/a", "value": {"price": 1}, "version": 1, "is_public": false}], "next": "lots/a"})
	check_eq((await room.records.list("lots/", "lots/a")).value,
			{"records": [{"key": "lots/b", "value": {"price": 2}, "version": 2, "is_public": true}], "next": ""})
	await room.records.delete("lots/a")
	await room.records.update("lots/b", func(lot: Dictionary) -> void: lot.clear())
	check_eq((await room.records.list("lots/")).value.records, [])
	check_eq((await room.records.set_public("lots/b")).code, "record_not_found")
	for key: String in ["", "@rooms/farm", "k".repeat(257)]:
		check_eq((await room.records.update(key, _nothing)).code, "bad_key")


func test_a_delivery_waits_for_its_player_and_is_taken_once() -> void:
	room.leave(bo)
	await ada_does(func(player: TickhallPlayer) -> void: player.deliver("bo", {"item": bag_of(player).pop_back()}))
	for _stay in 2:
		bo = room.join("Bo")
		await room.tick(2)
		check_eq(bo.save.mail, [["Ada", "", {"item": {"name": "Ada's ring"}}]])


func test_a_delivery_that_is_left_is_offered_again() -> void:
	bo.save.is_full = true
	room.records.deliver(bo.character, {"gold": 1})
	await room.tick(2)
	check("mail" not in bo.save)
	bo.save.is_full = false
	await room.tick(2)
	check("mail" not in bo.save)
	bo.check_deliveries()
	await room.tick(2)
	check_eq(bo.save.mail, [["", "", {"gold": 1}]])


func test_what_cannot_be_delivered_comes_back() -> void:
	ada.deliver("nobody", {"gold": 1})
	await room.tick(2)
	check_eq(ada.save.mail, [["Ada", "character_not_found", {"gold": 1}]])


func _nothing(_guild: Dictionary) -> void:
	pass


func _deposit(player: TickhallPlayer, then: Callable) -> Variant:
	return await bazaar.records.update(BANK, func(guild: Dictionary) -> Variant:
		player.add_stat("gold", -10)
		guild.gold = guild.get("gold", 0) + 10
		room.records.add("deposits")
		room.records.deliver("Bo", {"news": true})
		return await then.call(guild)
	)


func _check_nothing_changed() -> void:
	check_eq((await room.records.read(BANK)).value, {})
	check_eq((await room.records.count("deposits")).value, 0)
	check("mail" not in bo.save)
	check_untouched()
