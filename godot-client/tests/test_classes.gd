extends "res://tests/harness/test_case.gd"
## What holds for every public class of the add-on.

const Nodes := preload("res://addons/tickhall/export/nodes.gd")

## These have no setting that can be wrong.
const NEVER_WRONG: Array[String] = ["TickhallClient", "TickhallHost", "TickhallOverlay", "TickhallRoom"]

var _classes := ProjectSettings.get_global_class_list().filter(
	func(entry: Dictionary) -> bool: return str(entry.path).begins_with("res://addons/tickhall/")
)


func test_each_class_is_named_tickhall_and_each_node_has_an_icon_and_warnings() -> void:
	for entry: Dictionary in _classes:
		var named := str(entry["class"])
		var script: GDScript = load(str(entry.path))
		check(named.begins_with("Tickhall"), named)
		if ClassDB.is_parent_class(script.get_instance_base_type(), "Node"):
			check(FileAccess.file_exists(str(entry.icon)), named + " has no icon")
			var warns := script.is_tool() and "func _get_configuration_warnings" in script.source_code
			check(warns or named in NEVER_WRONG, named + " has no configuration warnings")


# GDScript has one base class to a script, so the two must each declare their variables.
func test_a_3d_node_exports_what_its_2d_twin_does() -> void:
	for entry: Dictionary in _classes:
		var path := str(entry.path)
		if path.ends_with("_2d.gd") and entry.base != &"RefCounted":
			check_eq(_exported_by(path.replace("_2d", "_3d")), _exported_by(path), path)


func test_a_login_or_a_chat_without_its_scene_names_the_scene() -> void:
	expect_error("drag res://addons/tickhall/ui/login.tscn")
	expect_error("drag res://addons/tickhall/ui/chat.tscn")
	add_child(TickhallLogin.new())
	add_child(TickhallChat.new())
	get_viewport().push_input(InputEventMouseMotion.new())
	await frames()


# The server and the exporter free scenes that they have never shown.
func test_a_ready_scene_that_is_never_shown_leaves_no_node() -> void:
	var folder := "res://addons/tickhall/ui/"
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".tscn"):
			var before := Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)
			(load(folder + file) as PackedScene).instantiate().free()
			check_eq(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), before, file)


func _exported_by(path: String) -> PackedStringArray:
	var node: Node = (load(path) as GDScript).new()
	var names := Nodes.exported_names(node)
	node.free()
	return names
