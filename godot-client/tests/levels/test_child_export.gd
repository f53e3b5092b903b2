extends "res://tests/harness/test_case.gd"

const ChildExport := preload("res://addons/tickhall/editor/child_export.gd")


func test_a_failure_comes_back_with_what_godot_said() -> void:
	var scene := _write("torn.tscn", '[gd_scene format=3]\n[node name="Torn" type="Node2D"\n')
	var error := ChildExport.new([scene], OS.get_user_data_dir()).finish()[0].error
	check("cannot load" in error and "Parse Error" in error, error)


func test_a_script_that_never_ends_does_not_hold_the_editor() -> void:
	var script := _write("stuck.gd", "extends Node2D\nfunc _init() -> void:\n\twhile true:\n\t\tOS.delay_msec(100)\n")
	var scene := _write("stuck.tscn", '[gd_scene format=3]\n[ext_resource type="Script" path="%s" id="1"]\n' % script
			+ '[node name="Stuck" type="Node2D"]\nscript = ExtResource("1")\n')
	var export := ChildExport.new([scene], OS.get_user_data_dir(), 1.0)
	check(not export.is_done(), "the editor goes on while the child runs")
	await eventually(export.is_done)
	var error := export.finish()[0].error
	check("endless loop" in error, error)


func test_a_script_that_prints_much_does_not_stall_the_export() -> void:
	var script := _write("loud.gd", 'extends Node2D\nfunc _init() -> void:\n\tprinterr("x".repeat(300000))\n')
	var scene := _write("loud.tscn", '[gd_scene format=3]\n[ext_resource type="Script" path="%s" id="1"]\n' % script
			+ '[node name="Loud" type="Node2D"]\nscript = ExtResource("1")\n')
	var error := ChildExport.new([scene], OS.get_user_data_dir()).finish()[0].error
	check(error.is_empty(), error)


func _write(file: String, text: String) -> String:
	var path := OS.get_user_data_dir().path_join(file)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path
