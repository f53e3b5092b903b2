extends "res://tests/harness/test_case.gd"
## project.godot makes warnings errors, so loading every script is the project's lint.

const Files := preload("res://tests/harness/files.gd")


func test_every_script_compiles_without_a_warning() -> void:
	for path: String in Files.find("res://", "*.gd"):
		var script: GDScript = load(path)
		check(script != null and script.can_instantiate(), "%s does not compile" % path)
