extends "room_case.gd"


func test_a_player_joins_with_a_body_and_leaves_before_the_last_save() -> void:
	check_eq([bazaar.players, TickhallPlayer.of(bo.body), bo.body.get(&"global_position")], [[ada, bo], bo, Vector2(30, 40)])
	ada.add_stat("gold", 5)
	room.leave(ada)
	check_eq([bazaar.players, ada.is_present, ada.stat("gold"), room.goodbye(ada).code], [[bo], false, 105, "left"])
	check_eq(room.join("Ada").save.get("visits"), 1)


func test_a_player_is_turned_away_kicked_or_sent_on() -> void:
	check_eq(str(room.goodbye(room.join("thief"))), "barred: Not you.")
	ada.kick("Out.")
	bo.go_to("cave", "Mouth")
	TickhallRoom.this_room.is_locked = true
	await room.tick(2)
	check_eq([str(room.goodbye(ada)), room.goodbye(bo).value], ["kicked: Out.", {"level": "cave", "spawn": "Mouth"}])
	check_eq([room.goodbye(room.join("Cy")).code, bazaar.players], ["room_locked", []])


func test_the_room_takes_a_door_of_either_dimension() -> void:
	for door: Node in [TickhallDoor.new(), TickhallDoor3D.new()]:
		room.level.add_child(door)
		var result := await ada_does(func(_player: TickhallPlayer) -> void:
			TickhallRoom.this_room.call(&"set_door_open", door, true)
			TickhallRoom.this_room.call(&"set_wall_solid", door, false)
		)
		check_eq(result.code, "", door.get_class())


func test_an_older_save_is_upgraded_and_one_that_cannot_be_is_refused() -> void:
	check_eq(room.join("Cy", {"item": "cup"}, 1).save, {"bag": [{"name": "cup"}]})
	expect_error("has version 3")
	check_eq(room.goodbye(room.join("Di", {"bag": []}, 3)).code, "save_unreadable")
	expect_error("'item'")
	check_eq(room.goodbye(room.join("Ed", {"odd": 1}, 1)).code, "save_unreadable")


func test_hooks_extend_chat_damage_and_death() -> void:
	check_eq([room.chat(ada, "darn it").value, room.chat(ada, "spam").code], ["**** it", "spam"])
	bazaar.on_hurt = func(_target: Node, amount: int) -> int: return amount - 5
	bazaar.on_death = func(victim: Node, killer: Node) -> void:
		TickhallPlayer.of(victim).add_stat("gold", -30)
		TickhallPlayer.of(killer).add_stat("gold", 30)
	ada.health -= 15
	check_eq(ada.health, 40)
	ada.hurt(100, bo.body)
	check_eq([ada.health, ada.stat("gold"), bo.stat("gold"), ada.add_stat("gold", 1)], [0, 70, 130, false])
	await room.tick(3)
	check_eq(ada.health, 50)


func test_rules_choose_where_a_player_comes_back_and_can_end_a_death_early() -> void:
	var healths: Array[int] = []
	bazaar.on_revive = func(player: TickhallPlayer) -> void:
		healths.append(player.health)
		player.teleport(Vector2(7, 9))
	ada.hurt(100)
	await room.tick(3)
	check_eq([healths, (ada.body as Node2D).global_position], [[50], Vector2(7, 9)])
	bazaar.deed = func(player: TickhallPlayer) -> void:
		player.hurt(100)
		player.revive()
	await room.request(ada, "do")
	check_eq(ada.health, 50)
	await room.tick(3)
	check_eq(healths, [50, 50])


func test_a_room_script_does_not_run_in_a_game() -> void:
	check(TickhallRoom.is_server())
	room.close()
	Bazaar.calls.clear()
	var level := (load("res://tests/room/bazaar.tscn") as PackedScene).instantiate()
	check(level.get_node("Room") is Bazaar, "the exporter sees the script")
	add_child(level)
	await (level.get_node("Room/Bell") as Timer).timeout
	check_eq([Bazaar.calls, TickhallRoom.is_server(), TickhallRoom.this_room], [[], false, null])


func test_a_script_that_frees_the_level_closes_the_room() -> void:
	expect_error("freed the level's scene")
	await ada_does(func(_player: TickhallPlayer) -> void: room.level.queue_free())
	await room.tick(2)
	check_eq(room.goodbye(bo).code, "room_closed")
