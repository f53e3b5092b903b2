extends "res://tests/harness/test_case.gd"

const Exporter := preload("res://addons/tickhall/export/exporter.gd")
const Menu := preload("res://addons/tickhall/export/menu.gd")


func test_saving_a_3d_level_notes_its_collision_with_no_warning() -> void:
	var lines := Menu.describe(Exporter.export_scenes(["res://tests/levels/scenes/hall.tscn"], "user://menu"))
	check("3D collision is left out" in lines[-1], lines[-1])
