extends "res://tests/harness/test_case.gd"
## The files in golden/ are what the Go tests of internal/simulation/level read.

const Document := preload("res://addons/tickhall/export/document.gd")
const Exporter := preload("res://addons/tickhall/export/exporter.gd")
const Samples := preload("samples.gd")

const CAVE := "res://tests/levels/scenes/cave.tscn"
const HALL := "res://tests/levels/scenes/hall.tscn"


func test_the_files_are_the_golden_ones() -> void:
	for outcome in Exporter.export_scenes([CAVE, HALL], "user://levels"):
		check_eq(outcome.error, "")
		var golden := FileAccess.get_file_as_string("res://tests/levels/golden/" + outcome.file.get_file())
		check_eq(FileAccess.get_file_as_string(outcome.file), golden.replace("\r", ""), outcome.file)


func test_what_is_left_out_is_named() -> void:
	var outcomes := Exporter.export_scenes([CAVE, HALL], "user://levels")
	var expected := ["Crusher: it moves with an animation", "Crate: a rigid body is not a wall", "Floor: 3D collision is left out"]
	var warnings := outcomes[0].warnings + outcomes[1].warnings
	if check_eq(warnings.size(), expected.size(), str(warnings)):
		for i in warnings.size():
			check(warnings[i].begins_with(str(expected[i])), warnings[i])


func test_nothing_that_moves_is_frozen_into_a_wall() -> void:
	for carrier: Node2D in [PathFollow2D.new(), AnimatableBody2D.new(), CharacterBody2D.new(), TickhallLift.new(), TickhallTrap2D.new()]:
		var root := Node2D.new()
		var tiles := TileMapLayer.new()
		tiles.tile_set = Samples.tile_set()
		tiles.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
		carrier.name = "Carrier"
		carrier.add_child(tiles, true)
		carrier.add_child(Samples.ROCK.instantiate())
		root.add_child(carrier)
		var document := Document.new(root)
		var content := document.build()
		check_eq(str([content.walls, content.tiles]), "[[], []]", carrier.get_class())
		var warnings := "\n".join(document.warnings.lines)
		check("Carrier/TileMapLayer, Carrier/Rock: " in warnings and "is left out" in warnings, warnings)
		root.free()


func test_a_door_that_an_animation_switches_is_no_fixed_wall() -> void:
	for track: String in ["Door/Shape:disabled", "Door/Shape:shape:size", "Door:collision_layer", "Door:modulate"]:
		var root := Node2D.new()
		var door := _add(StaticBody2D.new(), "Door", root)
		_add(CollisionShape2D.new(), "Shape", door).set(&"shape", RectangleShape2D.new())
		var animation := Animation.new()
		animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), track)
		var library := AnimationLibrary.new()
		library.add_animation(&"open", animation)
		(_add(AnimationPlayer.new(), "Player", root) as AnimationPlayer).add_animation_library(&"", library)
		var document := Document.new(root)
		var walls: Array = document.build().walls
		var is_warned := "Door: an animation switches its collision" in "".join(document.warnings.lines)
		check_eq([walls.size(), is_warned], [1, false] if track == "Door:modulate" else [0, true], track)
		root.free()


func test_all_3d_collision_shares_one_warning_that_spares_the_player() -> void:
	var root := Node3D.new()
	_add(CharacterBody3D.new(), "Player", root)
	for i in 40:
		_add(StaticBody3D.new(), "Wall%d" % i, root)
	var document := Document.new(root)
	document.build()
	var lines := document.warnings.lines
	if check_eq(lines.size(), 1, str(lines)):
		check(lines[0].begins_with("Wall0, Wall1, Wall2 and 37 more: 3D collision is left out"), lines[0])
	root.free()


func test_seventy_like_warnings_are_one_and_the_advice_fits_the_node() -> void:
	var root := Node2D.new()
	var carrier := _add(PathFollow2D.new(), "Rail", root)
	for i in 70:
		_add(RigidBody2D.new(), "Crate%d" % i, root)
		_add(CharacterBody2D.new(), "Bat%d" % i, root)
		_add(AnimatableBody2D.new(), "Raft%d" % i, root)
		_add(Area2D.new(), "Coin%d" % i, carrier)
		_add(TickhallPickup2D.new(), "Gem%d" % i, carrier)
	var document := Document.new(root)
	document.build()
	var advice := {"Crate": "StaticBody2D", "Bat": "needs no fix", "Raft": "TickhallLift", "Rail/Coin": "needs no fix", "Rail/Gem": "only its sprite"}
	check_eq(document.warnings.lines.size(), advice.size(), str(document.warnings.lines))
	for line in document.warnings.lines:
		var kind := line.get_slice("0, ", 0)
		check("2 and 67 more: " in line and str(advice[kind]) in line, line)
		check_eq("TickhallLift" in line or "TickhallTrap" in line, kind == "Raft", line)
	root.free()


func test_painting_one_tile_changes_one_row() -> void:
	var layer := TileMapLayer.new()
	layer.tile_set = Samples.tile_set()
	for y in 3:
		layer.set_cell(Vector2i(0, y), 0, Vector2i.ZERO)
	layer.set_cell(Vector2i(5000, 2), 0, Vector2i(2, 0))
	var before: Array = Document.new(layer).build().tiles[0].rows
	layer.set_cell(Vector2i(2, 1), 0, Vector2i(1, 0))
	var after: Array = Document.new(layer).build().tiles[0].rows
	check_eq(after.size(), 4, "three rows and the far island")
	check_eq(range(4).filter(func(i: int) -> bool: return before[i] != after[i]), [1])
	layer.free()


func test_values_that_hold_themselves_end() -> void:
	var root := Marker2D.new()
	var loop := []
	loop.append(loop)
	root.set_meta(&"loop", loop)
	root.set_meta(&"call", print)
	var document := Document.new(root)
	document.build()
	check_eq(document.warnings.lines.size(), 2, str(document.warnings.lines))
	loop.clear()
	root.free()


func test_failures_name_their_cause() -> void:
	var outcomes := Exporter.export_scenes([CAVE, "res://other/Cave.tscn", "res://gone.tscn"], "user://levels")
	check("same level name" in outcomes[1].error, outcomes[1].error)
	check("cannot load" in outcomes[2].error, outcomes[2].error)


func test_a_level_file_stays_with_its_scene_until_that_is_gone() -> void:
	var scenes: Array[String] = ["user://one/park.tscn", "user://two/park.tscn"]
	for scene in scenes:
		DirAccess.make_dir_recursive_absolute(scene.get_base_dir())
		var file := FileAccess.open(scene, FileAccess.WRITE)
		file.store_string('[gd_scene format=3]\n[node name="Park" type="Node2D"]\n')
		file.close()
	check_eq(Exporter.export_scenes([scenes[1]], "user://parks")[0].error, "")
	check(Exporter.export_scenes([scenes[0]], "user://parks")[0].error.begins_with(scenes[1] + " has the same level name"))
	var together := Exporter.export_scenes(scenes, "user://parks")
	check_eq([together[0].error.is_empty(), together[1].error.is_empty()], [false, true])
	DirAccess.remove_absolute(scenes[1])
	check_eq(Exporter.export_scenes([scenes[0]], "user://parks")[0].error, "")
	check(scenes[0] in FileAccess.get_file_as_string("user://parks/park.level.json"))


func _add(node: Node, called: String, parent: Node) -> Node:
	node.name = called
	parent.add_child(node)
	return node
