extends "res://tests/harness/test_case.gd"

const Stalker := preload("scenes/stalker.gd")

var _room: TickhallTestRoom


func before_each() -> void:
	_room = TickhallTestRoom.new("res://tests/sync/scenes/den.tscn")


func after_each() -> void:
	_room.close()


func test_a_player_looked_up_in_an_empty_room_is_the_nearest_who_is_there() -> void:
	var stalker := Stalker.new()
	stalker.position = Vector2(500, 0)
	_room.level.add_child(stalker)
	var understudy := _room.level.get_node("Hero")
	check_eq([stalker.by_group, stalker.by_path], [understudy, understudy])
	check_eq(get_tree().get_nodes_in_group("heroes").size(), 0)
	var ada := _room.join("Ada")
	check_eq([stalker.by_group, stalker.by_path], [ada.body, ada.body])
	var bo := _room.join("Bo")
	bo.teleport(Vector2(450, 0))
	await _room.tick(3)
	check_eq([stalker.by_group, stalker.by_path], [bo.body, bo.body])
	_room.leave(bo)
	check_eq(stalker.by_path, ada.body)
	_room.leave(ada)
	await _room.tick()
	check_eq(stalker.by_path, understudy)


func test_what_a_script_chose_is_left_alone() -> void:
	var ada := _room.join("Ada")
	var bo := _room.join("Bo")
	var stalker := Stalker.new()
	stalker.position = Vector2(500, 0)
	stalker.shooter = ada.body
	_room.level.add_child(stalker)
	stalker.by_path = null
	bo.teleport(Vector2(450, 0))
	await _room.tick(3)
	check_eq([stalker.by_group, stalker.by_path], [ada.body, null])
	_room.leave(ada)
	await _room.tick()
	check_eq([stalker.by_group, is_instance_valid(stalker.shooter)], [bo.body, false])
