extends "res://tests/harness/test_case.gd"

const Fingerprint := preload("res://addons/tickhall/export/fingerprint.gd")
const Values := preload("res://addons/tickhall/export/values.gd")
const Warnings := preload("res://addons/tickhall/export/warnings.gd")

const CAVE := "res://tests/levels/scenes/cave.tscn"


func test_each_change_that_the_server_sees_changes_it() -> void:
	var moved := Vector2(1, 2)
	var changes := [
		["Level", "speed", 201.0], ["Start", "position", moved], ["Ground", "rotation", 0.1], ["Ground", "collision_enabled", false],
		["Gate", "solid", false], ["Gate", "collision_layer", 2], ["Gate/Shape", "position", moved], ["Gate/Shape", "disabled", true],
		["Gate/Shape", "one_way_collision", true], ["Gate/Shape", "shape:size", moved], ["SawPath", "curve:point_1/position", moved],
		["Chest", "serial", 1], ["Chest", "metadata/key", 1], ["Sign", "position", moved], ["Start", "name", "Begin"],
		["Ground", "tile_map_data", PackedByteArray()], ["Ground", "tile_set:tile_size", Vector2i(8, 8)],
		["Ground", "tile_set:sources/0:0:0/0/physics_layer_0/polygon_0/one_way", true], [".", "position", moved],
	]
	var original := _after(func(_root: Node) -> void: pass)
	for change: Array in changes:
		check(_after(_setter(change)) != original, "%s goes unnoticed" % [change])


func test_looks_and_order_do_not_change_it() -> void:
	var original := _after(func(_root: Node) -> void: pass)
	for change: Array in [["Scenery", "position", Vector2.ONE], ["Ground", "modulate", Color.RED], ["Chest", "not_exported", 2]]:
		check_eq(_after(_setter(change)), original, str(change))
	check_eq(_after(func(root: Node) -> void: root.move_child(root.get_node("Gate"), 1)), original, "order")


func test_a_variable_of_the_add_on_counts_only_off_its_default() -> void:
	var rules := TickhallRules.new()
	var values := Values.new(rules, Warnings.new(rules))
	values.skips_defaults = true
	check_eq(values.exported(rules), {})
	rules.abilities.append(TickhallAbility.new())
	rules.abilities[0].damage = 7
	check_eq(values.exported(rules), {"abilities": [{"$resource": "TickhallAbility", "values": {"damage": 7}}]})
	rules.free()


# A later Godot may give shapes another property.
func test_a_property_of_a_shape_counts_only_off_its_default() -> void:
	var node := Node.new()
	var lid := CapsuleShape2D.new()
	lid.height = 50.0
	node.set_meta(&"lid", lid)
	var values := Values.new(node, Warnings.new(node))
	values.skips_defaults = true
	check_eq(values.metadata(node), {"lid": {"$resource": "CapsuleShape2D", "values": {"height": 50.0}}})
	node.free()


func test_a_game_is_told_of_a_difference() -> void:
	var exported: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://tests/levels/golden/cave.level.json"))
	check_eq(Fingerprint.difference("cave", CAVE, str(exported.fingerprint)), "")
	check_eq(Fingerprint.difference("lobby", "", ""), "")
	check("Export Tickhall Levels" in Fingerprint.difference("cave", CAVE, "0123456789abcdef"))
	check("does not have" in Fingerprint.difference("pit", "res://pit.tscn", "0123456789abcdef"))


func _setter(change: Array) -> Callable:
	return func(root: Node) -> void:
		var target: Object = root.get_node(str(change[0]))
		# A tile's property has a colon of its own.
		var steps := str(change[1]).split(":", true, 2)
		for step in steps.slice(0, -1):
			target = target.get(step)
		target.set(steps[-1], change[2])


func _after(change: Callable) -> String:
	var root := (ResourceLoader.load(CAVE, "", ResourceLoader.CACHE_MODE_IGNORE) as PackedScene).instantiate()
	change.call(root)
	var digest := Fingerprint.of(root)
	root.free()
	return digest
