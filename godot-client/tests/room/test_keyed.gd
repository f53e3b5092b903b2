extends "room_case.gd"


func reopen(settings: Dictionary, options: Dictionary) -> void:
	room.close()
	room = TickhallTestRoom.new("res://tests/room/bazaar.tscn", settings, options)
	bazaar = room.level.get_node("Room")
	ada = room.join("Ada")


func test_the_rooms_save_reaches_its_next_life() -> void:
	reopen({}, {"key": "ada"})
	check_eq(TickhallRoom.this_room.key, "ada")
	await ada_does(func(_player: TickhallPlayer) -> void: TickhallRoom.this_room.save["chest"] = [bag_of(ada).pop_back()])
	reopen({}, {"key": "ada", "save": room.stored_save()})
	check_eq(TickhallRoom.this_room.save, {"chest": [{"name": "Ada's ring"}]})


func test_an_error_undoes_its_own_change_to_the_rooms_save_and_no_earlier_one() -> void:
	reopen({}, {"key": "ada", "save": {"chest": [], "map": "x".repeat(100_000)}})
	var chest: Array = TickhallRoom.this_room.save.chest
	await room.tick()
	await ada_does(func(_player: TickhallPlayer) -> void: chest.append("kept"))
	expect_error(NULL_CALL)
	var failing := func(_player: TickhallPlayer) -> void:
		chest.append(bag_of(ada).pop_back())
		stumble()
	check_eq((await ada_does(failing)).code, "script_error")
	check_eq(chest, ["kept"])
	check_eq(room.stored_save().chest, ["kept"])
	check_eq(bag_of(ada).size(), 1)


func test_a_change_past_the_limit_is_undone_with_its_payment() -> void:
	expect_error("the save of the room")
	var hoarding := func(_player: TickhallPlayer) -> void:
		ada.add_stat("gold", -10)
		TickhallRoom.this_room.save["hoard"] = "x".repeat(300_000)
	check_eq((await ada_does(hoarding)).code, "script_error")
	check_eq([room.stored_save(), ada.stat("gold")], [{}, 100])


func test_only_the_rules_settings_are_trusted() -> void:
	reopen({"floor": 99}, {})
	check_eq(TickhallRoom.this_room.trusted_settings, {})
	reopen({"floor": 3}, {"trusted": true})
	check_eq(TickhallRoom.this_room.trusted_settings, {"floor": 3.0})


func test_players_go_to_a_key_or_to_a_room_with_settings() -> void:
	var travel := func(_player: TickhallPlayer) -> void:
		ada.go_to_key("farm", "ada", "Gate")
		TickhallRoom.this_room.go_together([bo], "cave", "", {"floor": 3})
	await ada_does(travel)
	await room.tick(2)
	check_eq(room.goodbye(ada).value, {"level": "farm", "spawn": "Gate", "key": "ada"})
	check_eq(room.goodbye(bo).value, {"level": "cave", "spawn": "", "settings": {"floor": 3.0}})
