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


## Honours feature tags, so tickhall/url.release can name the public server.
static func read(setting: Dictionary) -> Variant:
	var name: String = setting["name"]
	if ProjectSettings.has_setting(name):
		return ProjectSettings.get_setting_with_override(name)
	return setting["default"]


## Shows the settings in the editor. One left at its default is not saved.
static func declare() -> void:
	for setting: Dictionary in [URL, SCENE_MODE, LEVELS_FOLDER]:
		var name: String = setting["name"]
		if not ProjectSettings.has_setting(name):
			ProjectSettings.set_setting(name, setting["default"])
		ProjectSettings.set_initial_value(name, setting["default"])
		ProjectSettings.set_as_basic(name, true)
		var info: Dictionary = setting.merged({"type": typeof(setting["default"])})
		info.erase("default")
		ProjectSettings.add_property_info(info)
