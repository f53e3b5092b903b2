@tool
extends RefCounted
## The add-on's project settings.

const URL: Dictionary = {"name": "tickhall/url", "default": "ws://127.0.0.1:1910"}
const SCENE_MODE: Dictionary = {
	"name": "tickhall/scene_mode", "default": 0,
	"hint": PROPERTY_HINT_ENUM, "hint_string": "Keep,Change,Manual",
}
const LEVELS_FOLDER: Dictionary = {
	"name": "tickhall/levels_folder", "default": "res://levels", "hint": PROPERTY_HINT_DIR,
}

# A packed array cannot be part of a constant.
static var _secret_folders: Dictionary = {
	"name": "tickhall/secret_folders", "default": PackedStringArray(),
	"hint": PROPERTY_HINT_TYPE_STRING, "hint_string": str(TYPE_STRING, "/", PROPERTY_HINT_DIR, ":"),
}


## Honours feature tags, so tickhall/url.template can name the server of exported games.
static func read(setting: Dictionary) -> Variant:
	return ProjectSettings.get_setting_with_override(_define(setting))


## Shows the settings in the editor.
static func declare() -> void:
	for setting: Dictionary in [URL, SCENE_MODE, LEVELS_FOLDER, _secret_folders]:
		ProjectSettings.set_as_basic(_define(setting), true)
		var info: Dictionary = setting.merged({"type": typeof(setting["default"])})
		info.erase("default")
		ProjectSettings.add_property_info(info)


# A setting left at its default is not saved, so a project may hold only its override.
static func _define(setting: Dictionary) -> String:
	var name: String = setting["name"]
	if not ProjectSettings.has_setting(name):
		ProjectSettings.set_setting(name, setting["default"])
	ProjectSettings.set_initial_value(name, setting["default"])
	return name
