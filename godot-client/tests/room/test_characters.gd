extends "room_case.gd"


func test_each_character_of_an_account_has_its_own_save() -> void:
	room.add_character("Ada", "Merlin")
	ada.add_stat("gold", 5)
	var merlin := room.join("Merlin")
	check_eq([merlin.account, merlin.stat("gold"), room.goodbye(ada).code], [ada.account, 100, "character_changed"])
	check_eq([ada.character == ada.account, merlin.character in [ada.character, bo.character]], [true, false])
	var again := room.join("Ada")
	check_eq([again.character, again.stat("gold"), merlin.is_present, bo.is_present], [ada.character, 105, false, true])
	expect_error("is taken")
	room.add_character("Bo", "Merlin")
