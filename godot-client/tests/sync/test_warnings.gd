extends "res://tests/harness/test_case.gd"

const IMP := preload("scenes/imp.tscn")


func test_each_wrong_list_names_its_fix() -> void:
	var imp := IMP.instantiate()
	var sync: TickhallSync = imp.get_node("Sync")
	check_eq(sync._get_configuration_warnings(), PackedStringArray())
	var advice := {"rnak": "is no property", "Nose:visible": "is no property", "material": "holds an object", "secret": "both public and private"}
	for path: String in advice:
		sync.properties = [path, "Skin:color", ".:position:x"]
		var warnings := sync._get_configuration_warnings()
		check(warnings.size() == 1 and str(advice[path]) in warnings[0], str(warnings))
	imp.free()


func test_each_wrong_place_names_its_fix() -> void:
	var level := Node2D.new()
	level.add_child(TickhallLevel.new())
	var advice := {Node.new(): "has no position", level: "the whole level", IMP.instantiate(): "has a TickhallSync already", TickhallWall.new(): "by itself"}
	for parent: Node in advice:
		var sync := TickhallSync.new()
		parent.add_child(sync)
		check(str(advice[parent]) in "".join(sync._get_configuration_warnings()), str(advice[parent]))
		parent.free()
