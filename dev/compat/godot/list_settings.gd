extends "res://tests/harness/driven.gd"
## Declares the add-on's project settings as the editor does, and prints a line for each fact.

const Settings := preload("res://addons/tickhall/settings.gd")


func run(_args: PackedStringArray) -> void:
	Settings.declare()
	var lines := PackedStringArray()
	for property in ProjectSettings.get_property_list():
		var called: String = property.name
		if not called.begins_with("tickhall/"):
			continue
		lines.append("setting %s defaults to %s" % [called, var_to_str(ProjectSettings.property_get_revert(called))])
		var choices := str(property.hint_string).split(",", false)
		for i in choices.size() if property.hint == PROPERTY_HINT_ENUM else 0:
			lines.append("setting %s takes %d for %s" % [called, i, choices[i]])
	emit("settings", {"lines": lines})
