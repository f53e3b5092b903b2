extends "res://tests/harness/test_case.gd"
## project.godot makes warnings errors, so loading every script is the project's lint.

const Files := preload("res://tests/harness/files.gd")

## Godot 4.4 refuses a script that ignores a warning which it does not know. Add only names that its manual has.
const WARNINGS_OF_4_4: PackedStringArray = [
	"integer_division", "narrowing_conversion", "redundant_await", "return_value_discarded", "shadowed_variable", "static_called_on_instance",
	"unsafe_call_argument", "unsafe_cast", "unsafe_method_access", "unsafe_property_access",
	"unused_parameter", "unused_private_class_variable", "unused_signal", "unused_variable",
]


func test_every_script_compiles_without_a_warning() -> void:
	for path: String in Files.find("res://", "*.gd"):
		var script: GDScript = load(path)
		check(script != null and script.can_instantiate(), "%s does not compile" % path)


func test_the_addon_ignores_only_warnings_that_godot_4_4_knows() -> void:
	var annotation := RegEx.create_from_string(r"@warning_ignore\w*\((.*?)\)")
	for path: String in Files.find("res://addons/tickhall", "*.gd"):
		for found: RegExMatch in annotation.search_all(FileAccess.get_file_as_string(path)):
			for warning: String in found.get_string(1).replace('"', "").split(", "):
				check(warning in WARNINGS_OF_4_4, "%s ignores %s" % [path, warning])
