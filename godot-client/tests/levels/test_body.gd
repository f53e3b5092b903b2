extends "res://tests/harness/test_case.gd"
## The body and the mask that an export gives the players.

const Document := preload("res://addons/tickhall/export/document.gd")
const Fingerprint := preload("res://addons/tickhall/export/fingerprint.gd")
const Samples := preload("samples.gd")

const YARD := "res://tests/levels/scenes/yard.tscn"
## What the exporter of 0.1.0 wrote for that scene.
const FIRST_FINGERPRINT := "56f75a4dc7ff2386"
const PLAYERS: Array = [4, 20.0, 30.0, -15.0]

var _yard: Node = (ResourceLoader.load(YARD, "", ResourceLoader.CACHE_MODE_IGNORE) as PackedScene).instantiate()
var _level: TickhallLevel = _yard.get_node("Level")
var _world: TickhallWorld = _yard.get_node("World")
var _hero: CharacterBody2D = _yard.get_node("Hero")


func after_each() -> void:
	_yard.free()


func test_they_come_from_the_worlds_player_and_not_from_an_enemy() -> void:
	check_eq(_exported(), PLAYERS)
	check_eq(_level._wall_mask, 4)
	check_eq(_level._get_configuration_warnings(), PackedStringArray())
	_level.free()
	check_eq(_exported(), PLAYERS, "with no TickhallLevel")


func test_what_was_set_stays() -> void:
	_level.collision_mask = 6
	check_eq(_exported(), [6, 20.0, 30.0, -15.0])
	_level.collision_mask = 1
	_level.body_size = Vector2(8, 8)
	check_eq(_exported(), [4, 8.0, 8.0, 0.0])
	_level.body_size = Vector2(16, 16)
	_level.body_from_player = false
	check_eq(_exported(), [1, 16.0, 16.0, 0.0])


func test_a_player_may_be_a_scene_of_the_world() -> void:
	_yard.remove_child(_hero)
	_hero.get_node("Shape").owner = _hero
	var packed := PackedScene.new()
	packed.pack(_hero)
	_world.player = null
	_world.scenes["player"] = packed
	_hero.free()
	check_eq(_exported(), PLAYERS)


func test_a_player_may_hold_a_rigid_body_with_a_polygon() -> void:
	var holder := Node2D.new()
	var ball := RigidBody2D.new()
	var outline := CollisionPolygon2D.new()
	ball.collision_mask = 4
	ball.position.y = -30
	outline.polygon = [Vector2(-10, 30), Vector2(0, 0), Vector2(10, 30)]
	ball.add_child(outline)
	holder.add_child(ball)
	_yard.add_child(holder)
	_world.player = holder
	check_eq(_exported(), PLAYERS)


func test_an_empty_mask_counts_only_where_the_game_moves_the_player() -> void:
	_hero.collision_mask = 0
	check_eq(_exported()[0], 0)
	_level.mode = "top_down"
	check_eq(_exported()[0], 4)


func test_with_no_player_the_walls_of_other_layers_count() -> void:
	_world.player = null
	check_eq(_exported(), [4, 16.0, 16.0, 0.0])
	var tiles := TileMapLayer.new()
	tiles.tile_set = Samples.tile_set()
	tiles.tile_set.set_physics_layer_collision_layer(0, 8)
	tiles.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
	_yard.add_child(tiles)
	check_eq(_exported()[0], 12)
	tiles.tile_set.set_physics_layer_collision_layer(0, 1)
	check_eq(_exported()[0], 1, "layer 1 has walls, so the others may be for enemies")


func test_a_change_of_the_player_is_a_difference_but_a_file_of_the_first_release_is_none() -> void:
	var today := Fingerprint.of(_yard)
	check_eq([Fingerprint.difference("yard", YARD, today), Fingerprint.difference("yard", YARD, FIRST_FINGERPRINT)], ["", ""])
	_hero.collision_mask = 5
	check("differs" in Fingerprint.difference("yard", YARD, Fingerprint.of(_yard)))


func _exported() -> Array:
	var settings: Dictionary = Document.new(_yard).build().settings
	return [settings.collision_mask, settings.body_width, settings.body_height, settings.body_offset_y]
