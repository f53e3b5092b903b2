extends "room_case.gd"

signal go_on


func test_a_handler_that_ends_well_counts() -> void:
	check((await ada_does(func(_player: TickhallPlayer) -> void: trade())).ok)
	bo = room.join("Bo")
	check_eq([bo.stat("gold"), bag_of(bo).size(), ada.stat("gold"), bag_of(ada).size()], [90, 2, 110, 0])


func test_an_error_undoes_saves_stats_messages_properties_and_travel() -> void:
	expect_error(NULL_CALL)
	var result := await ada_does(func(_player: TickhallPlayer) -> void:
		trade()
		ada.save.debt = 5
		ada.hurt(20)
		bo.send("sold")
		bo.set_property("title", "Merchant")
		bo.go_to("cave")
		TickhallRoom.this_room.is_locked = true
		stumble()
	)
	await room.tick(2)
	check_eq(result.code, "script_error")
	check_eq([ada.save.has("debt"), ada.health, room.messages(bo, "sold"), bo.get_property("title")], [false, 50, [], null])
	check(bo.is_present and not TickhallRoom.this_room.is_locked)
	check_untouched()


func test_saves_are_put_back_in_place() -> void:
	expect_error(NULL_CALL)
	ada.save.marks = PackedInt32Array([1])
	var bag := bag_of(ada)
	var ring: Dictionary = bag[0]
	var marks: PackedInt32Array = ada.save.marks
	await ada_does(func(_player: TickhallPlayer) -> void:
		ring.name = "lead"
		marks.append(2)
		trade()
		ada.save.bag = bo.save.bag
		stumble()
	)
	check(is_same(bag, ada.save.bag) and is_same(ring, bag[0]) and not is_same(ada.save.bag, bo.save.bag))
	check_eq(ada.save.marks, PackedInt32Array([1]))
	check_untouched()


func test_equal_bags_that_were_swapped_stay_apart_after_an_undo() -> void:
	expect_error(NULL_CALL)
	ada.save.bag = []
	bo.save.bag = []
	await ada_does(func(_player: TickhallPlayer) -> void:
		var bag := bag_of(ada)
		ada.save.bag = bo.save.bag
		bo.save.bag = bag
	)
	await ada_does(func(_player: TickhallPlayer) -> void:
		bag_of(ada).append("gem")
		stumble()
	)
	bag_of(bo).append("coin")
	check_eq([bag_of(ada), bag_of(bo)], [[], ["coin"]])


func test_a_failed_change_to_a_container_undoes_and_push_error_does_not() -> void:
	expect_error("out of bounds")
	var result := await ada_does(func(_player: TickhallPlayer) -> void:
		trade()
		bag_of(ada).remove_at(99)
	)
	check_eq([result.code, ada.stat("gold")], ["script_error", 100])
	expect_error("only a remark")
	result = await ada_does(func(_player: TickhallPlayer) -> void:
		trade()
		push_error("only a remark")
	)
	check_eq([result.ok, ada.stat("gold")], [true, 110])


func test_an_error_after_an_await_undoes_only_what_came_after() -> void:
	expect_error(NULL_CALL)
	var result := await ada_does(func(_player: TickhallPlayer) -> void:
		ada.save.asked = true
		await get_tree().create_timer(0.05).timeout
		trade()
		var nothing: Node = null
		nothing.get_parent()
	)
	check_eq([result.code, ada.save.get("asked")], ["script_error", true])
	check_untouched()


func test_a_handler_whose_first_half_was_undone_does_not_keep_its_second() -> void:
	expect_error(NULL_CALL)
	var result := await ada_does(func(_player: TickhallPlayer) -> void:
		ada.add_stat("gold", -10)
		stumble()
		await go_on
		bag_of(ada).append("sword")
	)
	go_on.emit()
	check_eq(result.code, "script_error")
	check_untouched()


func test_a_handler_stops_at_the_await_after_an_undone_stretch() -> void:
	expect_error(NULL_CALL)
	var pay := func() -> void:
		await get_tree().process_frame
		ada.add_stat("gold", -10)
		stumble()
	var result := await ada_does(func(_player: TickhallPlayer) -> void:
		await pay.call()
		await get_tree().create_timer(0.05).timeout
		bag_of(ada).append("sword")
		await TickhallRoom.this_room.store_saves()
	)
	await room.tick(4)
	check_eq(result.code, "script_error")
	check_untouched()


func test_an_error_beside_a_handler_that_goes_on_does_not_undo_it() -> void:
	expect_error(NULL_CALL)
	var result := await ada_does(func(_player: TickhallPlayer) -> void:
		get_tree().create_timer(0.05).timeout.connect(stumble)
		await get_tree().create_timer(0.05).timeout
		trade()
	)
	check_eq([result.ok, ada.stat("gold")], [true, 110])


func test_a_handler_that_a_frame_resumes_does_not_commit_half_of_that_frame() -> void:
	expect_error(NULL_CALL)
	var result := await ada_does(func(_player: TickhallPlayer) -> void:
		bazaar.each_frame = func() -> void:
			bazaar.each_frame = Callable()
			ada.add_stat("gold", -10)
			go_on.emit()
			stumble()
		await go_on
	)
	check_eq(result.code, "script_error")
	check_untouched()


func test_endless_recursion_undoes_its_handler() -> void:
	expect_error("Stack underflow")
	var result := await ada_does(func(_player: TickhallPlayer) -> void:
		trade()
		_dive()
	)
	check_eq(result.code, "script_error")
	check_untouched()


func _dive() -> void:
	_dive()


func test_an_error_undoes_a_handler_that_it_resumed() -> void:
	expect_error(NULL_CALL)
	var outcomes: Array[String] = []
	bazaar.deed = func(player: TickhallPlayer) -> void:
		if player == ada:
			await go_on
			trade()
		else:
			go_on.emit()
			stumble()
	var offer := func() -> void: outcomes.append((await room.request(ada, "do")).code)
	offer.call()
	outcomes.append((await room.request(bo, "do")).code)
	await room.tick(2)
	check_eq(outcomes, ["script_error", "script_error"])
	check_untouched()


func test_a_partner_who_leaves_during_an_await_changes_no_save() -> void:
	expect_error("Bo has left")
	var held := func() -> Callable:
		var bag := bag_of(bo)
		return func() -> void: bag.append(bag_of(ada).pop_back())
	var by_getter := func() -> Callable: return func() -> void: bag_of(bo).append(bag_of(ada).pop_back())
	var by_stat := func() -> Callable: return trade
	for prepare: Callable in [held, by_getter, by_stat]:
		# It is too large for the sweep to reach in time.
		bo.save.diary = "x".repeat(200_000)
		room.leave.call_deferred(bo)
		var result := await ada_does(func(_player: TickhallPlayer) -> void:
			var finish: Callable = prepare.call()
			await get_tree().create_timer(0.1).timeout
			finish.call()
		)
		check_eq(result.code, "script_error")
		check_untouched()
		ada = room.join("Ada")
		bo = room.join("Bo")


func test_changes_through_a_kept_reference_are_kept_or_undone_like_others() -> void:
	expect_error(NULL_CALL)
	var bag := bag_of(bo)
	await room.tick()
	await ada_does(func(_player: TickhallPlayer) -> void: bag.append("gift"))
	await ada_does(func(_player: TickhallPlayer) -> void:
		bag.clear()
		stumble()
	)
	check_eq(bag_of(room.join("Bo")), [{"name": "Bo's ring"}, "gift"])


func test_errors_take_at_most_the_first_change_through_a_kept_reference() -> void:
	expect_error(NULL_CALL)
	bo.save.diary = "x".repeat(200_000)
	var bag := bag_of(bo)
	await room.tick()
	for gift: String in ["first", "second"]:
		await ada_does(func(_player: TickhallPlayer) -> void: bag.append(gift))
		await ada_does(func(_player: TickhallPlayer) -> void: stumble())
	check_eq(bag_of(room.join("Bo")).back(), "second")


func test_a_large_save_is_upgraded_for_good_before_any_later_error() -> void:
	expect_error(NULL_CALL)
	bazaar.on_admit = stumble
	var old := {"item": "axe", "diary": "x".repeat(200_000)}
	var refused := room.join("Cy", old, 1)
	check_eq([refused.is_present, refused.save.get("bag")], [false, [{"name": "axe"}]])


func test_an_upgrade_that_leaves_an_object_in_a_large_save_turns_its_player_away() -> void:
	expect_error("is an Object")
	bazaar.on_upgrade = func(save: Dictionary) -> void: save.pet = self
	check_eq(room.goodbye(room.join("Cy", {"item": "axe", "diary": "x".repeat(200_000)}, 1)).code, "save_unreadable")


func test_an_error_in_a_frame_undoes_that_frame_alone() -> void:
	expect_error(NULL_CALL)
	var frames_run: Array[int] = []
	bazaar.each_frame = func() -> void:
		frames_run.append(1)
		if frames_run.size() <= 3:
			ada.add_stat("gold", 1)
			bag_of(ada).append(frames_run.size())
		if frames_run.size() == 2:
			ada.hurt(1)
			stumble()
	await room.tick(3)
	check_eq([ada.stat("gold"), bag_of(ada).slice(1), ada.health], [102, [1, 3], 50])


func test_a_hook_inside_a_handler_fails_alone_and_falls_with_it() -> void:
	expect_error(NULL_CALL)
	bazaar.on_hurt = func(_target: Node, amount: int) -> int:
		bag_of(ada).append("bruise")
		if amount == 1:
			stumble()
		return amount * 2
	await ada_does(func(_player: TickhallPlayer) -> void:
		bag_of(ada).append("kept")
		ada.hurt(1)
	)
	await ada_does(func(_player: TickhallPlayer) -> void:
		ada.hurt(5)
		stumble()
	)
	check_eq([bag_of(room.join("Ada")).slice(1), ada.is_present], [["kept"], false])
