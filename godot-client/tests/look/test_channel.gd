extends "res://tests/harness/test_case.gd"

const Capture := preload("res://addons/tickhall/look/capture.gd")


func test_two_scenes_whose_meshes_lack_a_material_are_alike() -> void:
	var capture := Capture.new(_hero())
	capture.compare_with(_hero())
	check_eq(capture.take(1.0, 0.1), {})


func _hero() -> Node3D:
	var hero := Node3D.new()
	var model := MeshInstance3D.new()
	model.name = "Model"
	model.mesh = BoxMesh.new()
	hero.add_child(model)
	add_child(hero)
	return hero
