extends "res://tests/harness/test_case.gd"

const Frames := preload("res://tests/play/server_frames.gd")
const Imp := preload("scenes/imp.gd")
const Stage := preload("res://tests/world/stage.gd")
const Wire := preload("res://addons/tickhall/play/wire.gd")
const DEN := preload("scenes/den.tscn")
const IMP := preload("scenes/imp.tscn")

const SCENES := "res://tests/sync/scenes/"

var _stage := Stage.new()
var _level: Node = DEN.instantiate()
var _world: TickhallWorld = _level.get_node("World")
var _placed: Imp = _level.get_node("Enemies/Imp")
var _tick := 0


func before_each() -> void:
	add_child(_stage)
	_stage._connection.state = TickhallClient.State.PLAYING
	_world.client = _stage
	add_child(_level)
	await frames()


func test_a_spawned_scene_is_made_in_its_place_and_does_nothing_by_itself() -> void:
	var imp: Imp = _spawn(2, {"sync.scene": [SCENES + "imp.tscn", "Enemies", ["rank"]], "rank": 3, "anger": 5, "steps": -9})
	check_eq([imp.get_parent().name, imp.global_position, imp.rank_when_ready, imp.anger, imp.prey], [&"Enemies", Vector2(40, 30), 3, 5, null])
	_world.player.set(&"global_position", Vector2(40, 30))
	_world.player.add_to_group("player")
	await get_tree().create_timer(0.2).timeout
	check_eq([imp.steps, imp.rings, imp.touched.size()], [0, 0, 0])
	_play(Frames.remove(2))
	check(imp.is_queued_for_deletion())


func test_listed_properties_the_look_and_events_reach_the_copy() -> void:
	var imp: Imp = _spawn(2, {"sync.scene": [SCENES + "imp.tscn", ".", []]})
	var sync: TickhallSync = imp.get_node("Sync")
	var news := []
	sync.changed.connect(news.append)
	sync.played.connect(func(event_name: String, _value: Variant) -> void: news.append(event_name))
	var loot: Array[String] = ["fang"]
	_play(Frames.property(2, "loot", loot) + Frames.property(2, "rings", 7) + Frames.property(2, "health", 4) + Frames.event(2, "roar"))
	check_eq([news, imp.loot, imp.rings, sync.health], [["loot", "roar"], loot, 0, 4])


func test_a_placed_node_shows_only_while_it_has_an_entity() -> void:
	check(not _placed.visible and not _placed.can_process())
	for id: int in [2, 3]:
		check_eq(_spawn(id, {"sync.node": [0, "Enemies/Imp"], "anger": id}), _placed)
		await frames(2)
		check_eq([_placed.visible, _placed.global_position, _placed.anger, _placed.steps], [true, Vector2(40, 30), id, 0])
		_play(Frames.remove(id))
		check(not _placed.visible and not _placed.is_queued_for_deletion() and TickhallWorld.entity_of(_placed) == null)


func test_a_synced_part_of_a_scene_is_an_entity_of_its_own_whichever_comes_first() -> void:
	check_eq(_spawn(3, {"sync.node": [2, "Pet"], "anger": 1}), null)
	var lord: Imp = _spawn(2, {"sync.scene": [SCENES + "imp_lord.tscn", ".", []], "anger": 9})
	var pet: Imp = lord.get_node("Pet")
	check_eq([lord.anger, pet.anger, pet.visible, TickhallWorld.entity_of(pet).id], [9, 1, true, 3])


func test_a_synced_scene_that_the_game_makes_is_freed_but_not_its_player() -> void:
	var own := IMP.instantiate()
	var successor := IMP.instantiate()
	_level.add_child(own)
	_level.add_child(successor)
	check_eq(own.get(&"visible"), false)
	_world.player = successor
	await frames(2)
	check(not is_instance_valid(own) and is_instance_valid(successor) and successor.can_process())


func test_with_no_room_a_synced_scene_plays_by_itself() -> void:
	_stage._connection.state = TickhallClient.State.OFFLINE
	var own: Imp = IMP.instantiate()
	_level.add_child(own)
	await eventually(func() -> bool: return own.rings > 0)
	_stage.joined.emit()
	await frames(2)
	check(not is_instance_valid(own))


func test_a_server_cannot_have_a_game_load_a_scene_with_no_sync() -> void:
	expect_error("has no such scene with a TickhallSync")
	DirAccess.copy_absolute(SCENES + "imp.tscn", "user://imp.tscn")
	var paths := [SCENES + "trap.tscn", SCENES + "den.tscn", SCENES + "imp.gd", SCENES + "none.tscn", "user://imp.tscn", SCENES + "../scenes/imp.tscn", 7]
	for index in paths.size():
		check_eq(_spawn(2 + index, {"sync.scene": [paths[index], ".", []]}), null, str(paths[index]))
	check(not Engine.has_meta(&"trap_was_loaded"))
	check(load(SCENES + "trap.tscn") != null and Engine.has_meta(&"trap_was_loaded"), "loading the trap shows")


func test_a_server_cannot_reach_other_nodes_of_a_game() -> void:
	check_eq(_spawn(20, {"sync.node": [0, "Hud"]}), null)
	check_eq(_spawn(21, {"sync.node": [0, "Hero"]}), null)
	check_eq(_spawn(22, {"sync.scene": [SCENES + "imp.tscn", "/root", []]}).get_parent(), _level)


func _spawn(id: int, properties: Dictionary[String, Variant]) -> Node:
	var record := Frames.spawn(id, Vector2(40, 30), Vector2.ZERO, "imp").slice(0, -1) + Wire.varint(properties.size())
	for property in properties:
		record += Frames.property(id, property, properties[property]).slice(3)
	_play(record)
	return _world.node_of(_stage.entities[id])


func _play(records: PackedByteArray) -> void:
	_stage.play(_tick, records)
	_tick += 1
