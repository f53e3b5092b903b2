extends "res://tests/harness/test_case.gd"

const Hero := preload("scenes/hero.gd")
const Hud := preload("scenes/hud.gd")
const Imp := preload("scenes/imp.gd")
const IMP := preload("scenes/imp.tscn")

var _room: TickhallTestRoom
var _imp: Imp
var _ada: TickhallPlayer


func before_each() -> void:
	_room = TickhallTestRoom.new("res://tests/sync/scenes/den.tscn")
	_imp = _room.level.get_node("Enemies/Imp")
	_ada = _room.join("Ada")


func after_each() -> void:
	_room.close()


func test_a_body_is_the_worlds_player_which_areas_notice_and_only_the_server_moves() -> void:
	var body: Hero = _ada.body
	var understudy := _room.level.get_node("Hero")
	check(understudy != body and not understudy.can_process() and not understudy.is_in_group("player"))
	check_eq([body.is_in_group("player"), body.is_in_group("heroes"), body.entity.name], [true, true, "Ada"])
	await _room.tick(2)
	check_eq(body.global_position, Vector2(30, 40))
	_ada.teleport(Vector2(290, 0))
	await _room.tick(3)
	check(_imp.touched == [body] and _imp.rings > 0 and _imp.steps > 0)


func test_a_body_that_a_script_frees_is_made_again() -> void:
	_ada.body.queue_free()
	await _room.tick(3)
	check_eq([TickhallPlayer.of(_ada.body), _ada.body.get(&"global_position")], [_ada, Vector2(30, 40)])


func test_huds_sound_and_the_client_do_not_run() -> void:
	var hud: Hud = _room.level.get_node("Hud")
	hud.show_score(3)
	await _room.tick()
	check(not hud.has_run)
	check(_room.level.get_node("Music").get(&"stream") is AudioStreamWAV)
	var client := TickhallClient.new()
	client.url = "ws://127.0.0.1:1"
	add_child(client)
	var result := await client.login("ada", "a long password")
	check(result.code == "cancelled" and "is_server" in result.message, result.message)


func test_a_node_has_health_at_once_and_is_freed_when_it_dies() -> void:
	var imp: Imp = IMP.instantiate()
	var sync: TickhallSync = imp.get_node("Sync")
	var news := []
	sync.hurt.connect(func(amount: int, by: Node) -> void: news.append([amount, by]))
	sync.died.connect(func(killer: Node) -> void: news.append(killer))
	_room.level.add_child(imp)
	sync.health -= 10
	imp.reparent(_room.level.get_node("Enemies"))
	await _room.tick(2)
	check_eq(sync.health, 20)
	TickhallRoom.this_room.hurt(imp, 99, _ada.body)
	check_eq(news, [[10, null], [20, _ada.body], _ada.body])
	await _room.tick(2)
	check(not is_instance_valid(imp))


func test_a_node_keeps_its_health_with_a_new_owner_and_goes_with_them() -> void:
	var sync: TickhallSync = _imp.get_node("Sync")
	sync.health = 7
	sync.owner_player = _ada
	await _room.tick(2)
	check_eq(sync.health, 7)
	_room.leave(_ada)
	await _room.tick(2)
	check(not is_instance_valid(_imp))


func test_a_node_that_games_cannot_make_names_the_fix() -> void:
	expect_error("Save it as a scene of its own")
	var made := Node2D.new()
	made.add_child(TickhallSync.new())
	_room.level.add_child(made)


func test_in_3d_a_body_is_a_box_and_a_node_is_hit_as_its_shape() -> void:
	_room.close()
	_room = TickhallTestRoom.new("res://tests/sync/scenes/yard.tscn")
	var totem: Area3D = _room.level.get_node("Totem")
	var bo := _room.join("Bo")
	bo.teleport(Vector3(9, 0, 0))
	await _room.tick(3)
	check(totem.overlaps_body(bo.body) and bo.body.is_in_group("player"))
	check_eq(TickhallRoom.this_room.health_of(totem), 5)
	var original := preload("res://addons/tickhall/room/synced.gd").new(totem.get_node("Sync") as TickhallSync)
	check_near(original.radius(), 1.5, 0.001)
