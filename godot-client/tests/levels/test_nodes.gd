extends "res://tests/harness/test_case.gd"

const CAVE := preload("scenes/cave.tscn")


func test_the_game_finds_each_node_by_its_exported_id() -> void:
	var cave := CAVE.instantiate()
	var main := Node.new()
	main.scene_file_path = "res://main.tscn"
	main.add_child(cave)
	add_child(main)
	(cave.get_node("Ground") as TileMapLayer).update_internals()
	var exported: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://tests/levels/golden/cave.level.json"))
	var ids := PackedStringArray()
	for entry: Dictionary in exported.nodes:
		var id: String = entry.id
		var node := TickhallLevel.find(cave, id)
		if check(node != null, id):
			check_eq(TickhallLevel.id_of(node), id)
		ids.append(id)
	check("east_gate" in ids and "Ground/rock@371,46" in ids, str(ids))
	check(TickhallLevel.find(cave, "Gate") == null, "a node with an id of its own does not go by its path")


func test_an_open_wall_stops_nothing() -> void:
	var wall := TickhallWall.new()
	wall.collision_layer = 5
	wall.solid = false
	var heard := []
	wall.switched.connect(heard.append)
	add_child(wall)
	check_eq([wall.collision_layer, wall.visible], [0, false])
	wall.solid = true
	check_eq([wall.collision_layer, wall.visible, heard], [5, true, [true]])


func test_configuration_warnings_name_the_fix() -> void:
	var mistakes := [
		["Level", "collision_mask", 0, "Tick the layer"], ["Level", "body_size", Vector2.ZERO, "Body Size"],
		["Lift", "path", null, "Draw a Path2D"], ["Saw", "speed", 0.0, "Set Speed"], ["Gate", "collision_layer", 2, "Collision Mask"],
	]
	for mistake: Array in mistakes:
		var cave := CAVE.instantiate()
		var node := cave.get_node(str(mistake[0]))
		check_eq(_warnings(node), "", node.name)
		node.set(str(mistake[1]), mistake[2])
		check(str(mistake[3]) in _warnings(node), str(mistake))
		cave.free()


func test_a_body_larger_than_the_player_warns() -> void:
	var cave := CAVE.instantiate()
	var player := CharacterBody2D.new()
	var holder := CollisionShape2D.new()
	holder.shape = RectangleShape2D.new()
	holder.position.y = -10
	player.add_child(holder)
	cave.add_child(player)
	var warnings := _warnings(cave.get_node("Level"))
	check("Set Body Size to (20.0, 20.0) and Body Offset to (0.0, -10.0)" in warnings, warnings)
	cave.free()


func test_nodes_of_the_wrong_dimensions_warn() -> void:
	var root := Node3D.new()
	var level := TickhallLevel.new()
	level.mode = "top_down"
	var fixes := {level: "Set Mode to reported", TickhallSpawn2D.new(): "Use a TickhallSpawn3D", TickhallLevel.new(): "Keep one"}
	for node: Node in fixes:
		root.add_child(node)
		node.owner = root
		check(str(fixes[node]) in _warnings(node), _warnings(node))
	root.free()


func _warnings(node: Node) -> String:
	var warnings: PackedStringArray = node.call(&"_get_configuration_warnings")
	return "\n".join(warnings)
