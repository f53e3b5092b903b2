@tool
## Exports scenes to level files, for the Tools menu and for "tickhall levels export" alike.

const _Document := preload("document.gd")
const _Fingerprint := preload("fingerprint.gd")
const _JsonText := preload("json_text.gd")
const _Outcome := preload("outcome.gd")
const _Secrets := preload("secrets.gd")

const SUFFIX := ".level.json"
const _VERSION := 1
const _HEADER_LINES := 4
const _SCENE_KEY := '"scene":'


static func export_scenes(scenes: PackedStringArray, folder: String) -> Array[_Outcome]:
	var outcomes: Array[_Outcome] = []
	var scene_of_file: Dictionary[String, String] = {}
	for scene in scenes:
		var outcome := _Outcome.new()
		outcome.scene = scene
		outcome.file = folder.path_join(scene.get_file().get_basename() + SUFFIX)
		# Windows and macOS take Cave and cave for one file.
		var first: String = scene_of_file.get_or_add(outcome.file.to_lower(), _owner_of(outcome.file, scene))
		if first == scene:
			_export(outcome)
		else:
			outcome.error = "%s has the same level name; rename one of the scenes, or delete the level file of the other" % first
		outcomes.append(outcome)
	return outcomes


static func _scene_in(path: String) -> String:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		return ""
	# Only the start is read, since a level can be large.
	for _line in _HEADER_LINES:
		var entry := file.get_line().strip_edges()
		if entry.begins_with(_SCENE_KEY):
			return str(JSON.parse_string(entry.trim_prefix(_SCENE_KEY).trim_suffix(",")))
	return ""


# A scene that was moved has given its file up. After a change of case, Windows still finds the old name.
static func _owner_of(path: String, scene: String) -> String:
	var earlier := _scene_in(path)
	return earlier if earlier.nocasecmp_to(scene) != 0 and FileAccess.file_exists(earlier) else scene


static func _export(outcome: _Outcome) -> void:
	# A script error ends a function without a word, so failure is assumed until the end.
	outcome.error = "the export stopped at the script error above"
	var packed := load(outcome.scene) as PackedScene if ResourceLoader.exists(outcome.scene) else null
	var root := packed.instantiate() if packed != null else null
	if root == null:
		outcome.error = "Godot cannot load this scene; open it in the editor and mend what that reports"
		return
	var broken := _broken_room_script(packed)
	if broken != "":
		outcome.error = "its room script %s does not parse; mend that, and save the scene again" % broken
		root.free()
		return
	var content := {"tickhall_level": _VERSION, "scene": outcome.scene, "fingerprint": _Fingerprint.of(root)}
	var document := _Document.new(root)
	content.merge(document.build())
	outcome.warnings = document.warnings.lines
	root.free()
	if "nodes" in content:
		outcome.error = _save(_JsonText.of(content), outcome.file)


# Such a script has no base, so the level would be written as one that runs no scripts.
static func _broken_room_script(scene: PackedScene) -> String:
	var state := scene.get_state()
	for node in state.get_node_count():
		var broken := "" if state.get_node_instance(node) == null else _broken_room_script(state.get_node_instance(node))
		for property in state.get_node_property_count(node):
			var script: Script = state.get_node_property_value(node, property) if state.get_node_property_name(node, property) == &"script" else null
			if script != null and _Secrets.is_broken(script) and _Secrets.is_room(script):
				broken = script.resource_path
		if broken != "":
			return broken
	return ""


# A server that watches the folder must never see half a file.
static func _save(text: String, path: String) -> String:
	if FileAccess.file_exists(path) and FileAccess.get_file_as_string(path) == text:
		return ""
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var draft := path + ".tmp"
	var file := FileAccess.open(draft, FileAccess.WRITE)
	var error := FileAccess.get_open_error()
	if file != null:
		file.store_string(text)
		file.close()
		error = DirAccess.rename_absolute(draft, path) if FileAccess.get_file_as_string(draft) == text else ERR_FILE_CANT_WRITE
	if error == OK:
		return ""
	DirAccess.remove_absolute(draft)
	return "%s cannot be written (%s); choose a folder that you may write to" % [path, error_string(error)]
