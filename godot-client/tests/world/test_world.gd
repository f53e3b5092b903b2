extends "res://tests/harness/test_case.gd"

const Frames := preload("res://tests/play/server_frames.gd")
const Stage := preload("stage.gd")
const HERO := preload("scenes/hero.tscn")

var _stage := Stage.new()
var _world := TickhallWorld.new()
var _level := Node2D.new()
var _hero: CharacterBody2D = HERO.instantiate()


func before_each() -> void:
	add_child(_stage)
	_level.position = Vector2(1000, 0)
	_level.add_child(_hero)
	_world.client = _stage
	_world.player = _hero
	_level.add_child(_world)
	add_child(_level)
	await frames()


func after_each() -> void:
	Input.action_release(&"ui_right")
	get_tree().paused = false


func test_a_copy_knows_that_it_is_remote_before_it_is_ready() -> void:
	var copy := _copy()
	check_eq(copy.get_node("Aware").get("knew_when_ready"), [true, "e2", Vector2(-960, 30)])
	check_eq(copy.global_position, Vector2(40, 30))
	check_eq(TickhallWorld.entity_of(copy.get_node("Gun")), _stage.entities[2])
	check(not copy.is_multiplayer_authority() and _hero.is_multiplayer_authority())


func test_a_copy_reads_no_input_yet_animates() -> void:
	var copy := _copy()
	Input.action_press(&"ui_right")
	get_viewport().push_input(InputEventKey.new())
	await eventually(func() -> bool: return _hero.position.x > 20.0, "the hero to walk")
	check_eq([_hero.get("keys_heard"), copy.get("keys_heard")], [1, 0], "keys heard")
	check_eq(copy.get_node("Gun").get("shots"), 0, "the copy's shots")
	check_eq(_hero.get_node("Gun").get("shots") != 0, true, "the hero's gun works")
	check_eq(copy.velocity, Vector2(0, 50), "the server's velocity")
	check_eq(copy.get_node("Legs").get("pose"), "run")
	check_eq(copy.get_node("Aware").get("steps") != 0, true, "a script that knows keeps its callbacks")


func test_a_copy_brings_no_camera_hud_or_collision() -> void:
	var copy := _copy()
	check_eq(get_viewport().get_camera_2d(), _hero.get_node("Camera"))
	check_eq([copy.get_node("Hud").get("visible"), _hero.get_node("Hud").get("visible")], [false, true])
	check_eq([copy.collision_layer, _hero.collision_layer], [0, 1])


func test_nodes_follow_in_a_pause_and_are_freed_with_their_entity() -> void:
	var copy := _copy()
	get_tree().paused = true
	_stage.play(1, Frames.turn(2, 0.25))
	check_eq(copy.global_position, Vector2(40, 32.5))
	check_near(copy.rotation, PI / 2.0, 1e-4)
	_stage.play(2, Frames.remove(2))
	check(copy.is_queued_for_deletion() and not _hero.is_queued_for_deletion())


func test_a_copy_comes_right_after_the_player_and_after_its_successor() -> void:
	var foreground := Node2D.new()
	_level.add_child(foreground)
	var copy := _copy()
	check_eq(copy.get_index(), _hero.get_index() + 1, "the place of the copy, before the foreground")
	_hero.free()
	_hero = HERO.instantiate()
	_level.add_child(_hero)
	await frames(2)
	check_eq(copy.get_index(), _hero.get_index() + 1, "the place of the copy, after a respawn")


func test_the_one_player_that_a_script_makes_as_the_level_starts_is_adopted() -> void:
	_level.free()
	for way: String in ["at once", "deferred", "twice", "in the editor"]:
		var level := Node2D.new()
		var world := TickhallWorld.new()
		var hero := HERO.instantiate()
		world.client = _stage
		world.scenes = {"player": HERO}
		level.add_child(world)
		add_child(level)
		if way == "deferred":
			level.add_child.call_deferred(hero)
		else:
			level.add_child(hero)
		if way == "twice":
			level.add_child(HERO.instantiate())
		elif way == "in the editor":
			hero.owner = level
		await frames(2)
		check_eq(world.player == hero, way in ["at once", "deferred"], way)
		level.free()


func test_the_game_may_free_a_node_early() -> void:
	_copy().free()
	_stage.play(1)
	check_eq(_world.node_of(_stage.entities[2]), null)
	_stage.play(2, Frames.remove(2))


func test_a_kind_with_no_scene_is_named_once() -> void:
	expect_error('the kind "slime" has no scene')
	_world.scenes["marker"] = null
	var slimes := Frames.spawn(2, Vector2.ZERO, Vector2.ZERO, "slime")
	_stage.play(0, slimes + Frames.spawn(3, Vector2.ZERO, Vector2.ZERO, "marker"))
	check_eq(_level.get_child_count(), 2, "children")


func test_a_scene_of_the_wrong_dimension_is_named() -> void:
	expect_error('the kind "cube" needs a root that is a Node2D')
	_world.scenes["cube"] = preload("scenes/hero_3d.tscn")
	_stage.play(0, Frames.spawn(2, Vector2.ZERO, Vector2.ZERO, "cube"))


func test_a_world_that_comes_later_shows_who_is_there() -> void:
	_copy()
	var later := TickhallWorld.new()
	later.client = _stage
	later.scenes["player"] = HERO
	add_child(later)
	await frames()
	check_eq(later.get_child_count(), 1, "copies")


func test_configuration_warnings_name_the_fix() -> void:
	check_eq(_world._get_configuration_warnings(), PackedStringArray())
	_world.player = null
	check(_world._get_configuration_warnings()[0].contains("Set Player"))
	_world.player = _level
	check(_world._get_configuration_warnings()[0].contains("Move it out"))


func _copy() -> CharacterBody2D:
	_stage.play(0, Frames.spawn(2, Vector2(40, 30), Vector2(0, 50)))
	return _world.node_of(_stage.entities[2])
