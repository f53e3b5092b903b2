@tool
## Which scripts only the server may have: room scripts, and those in the folders that the project names.

const FOLDERS_SETTING := "tickhall/secret_folders"

const _ROOM := &"TickhallRoom"
const _ADDON := "res://addons/tickhall/"


static func is_secret(script: Script) -> bool:
	if script is not GDScript or script.resource_path.begins_with(_ADDON):
		return false
	for folder: String in ProjectSettings.get_setting(FOLDERS_SETTING, PackedStringArray()):
		if folder != "" and script.resource_path.begins_with(_as_prefix(folder)):
			return true
	return is_room(script)


static func is_room(script: Script) -> bool:
	var seen: Array[Script] = []
	while script != null and script not in seen and script.get_global_name() != _ROOM:
		seen.append(script)
		script = base_of(script)
	return script != null and script not in seen


## Returns the nearest of [param script] and its bases that has no secret in it or above it, or null.
static func public_base(script: Script) -> Script:
	var public := script
	while script != null:
		if is_secret(script):
			public = script.get_base_script()
		script = script.get_base_script()
	return public


static func is_broken(script: Script) -> bool:
	return script.get_instance_base_type() == &""


## Reads the source of a script that does not parse, which must not be taken for a public one.
static func base_of(script: Script) -> Script:
	if not is_broken(script):
		return script.get_base_script()
	var found := RegEx.create_from_string(r'(?m)^(?:@\w+ +|class_name +\w+ +)*extends +(?:(\w+)|["\x27](.+?)["\x27])').search(script.source_code)
	if found == null:
		return null
	var path := found.get_string(2)
	for known in ProjectSettings.get_global_class_list():
		if known["class"] == found.get_string(1):
			path = known["path"]
	if path != "" and path.is_relative_path():
		path = script.resource_path.get_base_dir().path_join(path)
	return load(path) if path != "" and ResourceLoader.exists(path) else null


static func _as_prefix(folder: String) -> String:
	return "res://".path_join(folder.strip_edges().trim_prefix("res://").trim_prefix("/")).trim_suffix("/") + "/"
