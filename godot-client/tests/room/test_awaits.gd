extends "room_case.gd"

signal pair(first: int, second: String)
signal single(values: Array)


func test_awaits_give_what_they_give_in_any_script() -> void:
	var helper := func() -> Array:
		pair.emit.call_deferred(1, "a")
		var both: Variant = await pair
		single.emit.call_deferred([2, 3])
		return [both, await single]
	var result := await ada_does(func(_player: TickhallPlayer) -> Array:
		var nothing: Variant = await get_tree().process_frame
		return [nothing, await helper.call(), await helper.call()]
	)
	check_eq(result.value, [null, [[1, "a"], [2, 3]], [[1, "a"], [2, 3]]])


func test_a_helper_that_awaits_a_freed_node_blocks_no_later_request() -> void:
	var helper := func() -> void:
		var doomed := Node.new()
		await get_tree().process_frame
		doomed.free.call_deferred()
		await doomed.renamed
	var result := await ada_does(func(_player: TickhallPlayer) -> void:
		await get_tree().process_frame
		await helper.call()
	)
	check_eq(result.code, "script_error")
	check("freed" in result.message)
	check((await ada_does(func(_player: TickhallPlayer) -> void: pass)).ok)


func test_a_helper_whose_own_node_is_freed_blocks_no_later_request() -> void:
	var result := await ada_does(func(_player: TickhallPlayer) -> void:
		var sleeper := Sleeper.new()
		sleeper.free.call_deferred()
		await sleeper.sleep(get_tree())
	)
	check_eq(result.code, "script_error")
	check((await ada_does(func(_player: TickhallPlayer) -> void: pass)).ok)


class Sleeper extends Node:
	func sleep(tree: SceneTree) -> void:
		await tree.create_timer(0.05).timeout
