extends "res://tests/harness/test_case.gd"

const _Settings := preload("res://addons/tickhall/settings.gd")


# Godot does not save a setting that is at its default, so a game often holds the override alone.
func test_an_override_counts_with_no_plain_setting_beside_it() -> void:
	var setting: Dictionary = {"name": "tickhall/tested", "default": "local"}
	ProjectSettings.set_setting("tickhall/tested.linux", "public")
	check_eq(_Settings.read(setting), "public")
	ProjectSettings.clear("tickhall/tested.linux")
	ProjectSettings.set_setting("tickhall/tested", null)


func test_an_override_for_another_feature_leaves_the_default() -> void:
	var setting: Dictionary = {"name": "tickhall/untouched", "default": "local"}
	ProjectSettings.set_setting("tickhall/untouched.template", "public")
	check_eq(_Settings.read(setting), "local")
	ProjectSettings.clear("tickhall/untouched.template")
	ProjectSettings.set_setting("tickhall/untouched", null)
