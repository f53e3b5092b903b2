extends "room_case.gd"


func test_a_value_is_checked_against_the_declared_type() -> void:
	var fitting: Array[Array] = [
		["count", 3.0, 3], ["speed", 2, 2.0], ["speed", null, 1.5], ["names", ["a", &"b"], ["a", "b"]],
		["prices", {"tea": 1}, {"tea": 1.0}], ["modes", [1], [1]], ["grow", Array([1], TYPE_INT, &"", null), [1, "more"]],
		["order", ["tea", 2], "2 tea, none"], ["order", ["tea", 2, "hot"], "2 tea, hot"],
	]
	for row in fitting:
		check_eq((await room.request(ada, str(row[0]), row[1])).value, row[2], str(row))
	var misfits: Array[Array] = [
		["count", "3", "count must be of the type int, not String"], ["count", 1.5, "not float"], ["count", 1e300, "not float"],
		["count", null, "not null"], ["names", ["a", 1], "each item of names"], ["names", "a", "Array"],
		["prices", {1: 1}, "each key"], ["prices", {"tea": "free"}, "each value"], ["order", "tea", "[item, count, note]"],
		["order", ["tea", 1, "", 4], "[item, count, note]"], ["order", [2, "tea"], "item must be"], ["grow", [self], "Object"],
	]
	for row in misfits:
		var result := await room.request(ada, str(row[0]), row[1])
		check(result.code == "bad_request" and str(row[2]) in result.message, "%s gave %s" % [row, result])


func test_a_players_requests_of_one_name_run_one_at_a_time() -> void:
	bazaar.deed = func(player: TickhallPlayer) -> void:
		if not player.save.has("claimed"):
			await get_tree().create_timer(0.05).timeout
			player.save.claimed = true
			player.add_stat("gold", 50)
	room.send(ada, "do")
	room.send(bo, "do")
	await room.request(ada, "do")
	check_eq([ada.stat("gold"), bo.stat("gold")], [150, 150])


func test_each_mistake_gets_a_message_with_the_fix_and_is_undone() -> void:
	var loop: Array = []
	var mistakes: Dictionary[String, Callable] = {
		'save.bag[0]["pet"] is an Object. Save plain data': func() -> void: bag_of(ada)[0].pet = self,
		"save.pets is an Array of the type Object": func() -> void: ada.save.pets = Array([], TYPE_OBJECT, &"Node", null),
		"holds itself": func() -> void: ada.save.loop = loop,
		"has the key 7. Use text": func() -> void: ada.save[7] = 1,
		"save.stats is kept for the stock rules": func() -> void: ada.save.stats = {},
		"Save less, or raise --max-save": func() -> void: ada.save.diary = "x".repeat(300_000),
		'The message "pet" cannot be sent: its value[1] is an Object': func() -> void: bo.send("pet", [1, self]),
		'The message "all" cannot be sent: its value is a Callable': func() -> void: bazaar.broadcast("all", trade),
		'The property "pet" cannot be sent': func() -> void: bo.set_property("pet", self),
		'"@move" cannot be a name': func() -> void: bo.send("@move"),
		"Pass a Vector2": func() -> void: bo.teleport(3),
	}
	loop.append(loop)
	for message in mistakes:
		expect_error(message)
		var result := await ada_does(func(_player: TickhallPlayer) -> void:
			ada.add_stat("gold", 1)
			mistakes[message].call()
		)
		check_eq(result.code, "script_error", message)
	loop.clear()
	check_eq(ada.save.keys().size(), 1)
	check_untouched()


func test_a_reply_must_be_plain_data_and_a_failure_needs_a_code() -> void:
	expect_error('The message "do" cannot be sent: its value is an Object')
	check_eq((await ada_does(func(player: TickhallPlayer) -> Object: return player)).code, "script_error")
	expect_error("cannot be the code of a failure")
	check_eq((await ada_does(func(_player: TickhallPlayer) -> Variant: return TickhallRoom.fail(""))).code, "script_error")


func test_a_handler_can_wait_for_the_database() -> void:
	var result := await ada_does(func(player: TickhallPlayer) -> TickhallResult:
		var stored := await TickhallRoom.this_room.store_saves()
		player.send("stored", stored.ok)
		return stored
	)
	check_eq([result.ok, room.messages(ada, "stored")], [true, [true]])
