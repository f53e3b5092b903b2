@tool
## The editor's "Export Tickhall Levels".

const _ChildExport := preload("../editor/child_export.gd")
const _Exporter := preload("exporter.gd")
const _Outcome := preload("outcome.gd")
const _Settings := preload("../settings.gd")
const _Warnings := preload("warnings.gd")

const _LEVEL_SCRIPT := "res://addons/tickhall/level/level.gd"


## Exports every level and shows what came of it.
static func run() -> void:
	var lines := describe(start_export().finish())
	if lines.is_empty():
		lines.append("No scene is a level yet. Add a TickhallLevel node under a scene's root, and save the scene.")
	var dialog := AcceptDialog.new()
	dialog.title = "Export Tickhall Levels"
	dialog.dialog_text = "\n".join(lines)
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.popup_dialog_centered(dialog)


## Returns a line for each outcome, and sends errors and warnings to the Output panel.
static func describe(outcomes: Array[_Outcome]) -> PackedStringArray:
	var lines := PackedStringArray()
	for outcome in outcomes:
		if outcome.error != "":
			lines.append("%s was not exported: %s." % [outcome.scene, outcome.error])
			push_error(lines[-1])
			continue
		lines.append("Exported %s to %s." % [outcome.scene, outcome.file])
		var faults := 0
		for warning in outcome.warnings:
			if _Warnings.HARMLESS in warning:
				lines.append("    %s." % warning)
			else:
				faults += 1
				push_warning("%s: %s" % [outcome.scene, warning])
		if faults > 0:
			lines.append("    The Output panel names what was left out (%d)." % faults)
	return lines


## Starts to export each scene that has a TickhallLevel, or a level file from before. With
## [param is_changed], only those that are or hold a file whose path it accepts.
static func start_export(is_changed := Callable()) -> _ChildExport:
	var folder := str(_Settings.read(_Settings.LEVELS_FOLDER))
	var scenes := PackedStringArray()
	for scene in _scenes_in("res://"):
		if (_has_settings(scene) or _was_exported(scene, folder)) and (is_changed.is_null() or _holds(scene, is_changed)):
			scenes.append(scene)
	return _ChildExport.new(scenes, folder)


static func _scenes_in(folder: String) -> PackedStringArray:
	var scenes := PackedStringArray()
	if folder == "res://addons" or FileAccess.file_exists(folder.path_join(".gdignore")):
		return scenes
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() in ["tscn", "scn"]:
			scenes.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			scenes.append_array(_scenes_in(folder.path_join(inner)))
	return scenes


# The list of dependencies spares loading every scene of the project.
static func _has_settings(scene: String) -> bool:
	for dependency in ResourceLoader.get_dependencies(scene):
		if dependency.ends_with(_LEVEL_SCRIPT):
			return true
	return false


static func _holds(scene: String, is_wanted: Callable) -> bool:
	for dependency in ResourceLoader.get_dependencies(scene):
		# A dependency may be a uid and a type, and then the path.
		var path := dependency.get_slice("::", dependency.get_slice_count("::") - 1)
		if path.get_extension() in ["tscn", "scn", "tres", "res"] and _holds(path, is_wanted):
			return true
	return is_wanted.call(scene)


static func _was_exported(scene: String, folder: String) -> bool:
	var file := folder.path_join(scene.get_file().get_basename() + _Exporter.SUFFIX)
	return FileAccess.file_exists(file) and JSON.stringify(scene) in FileAccess.get_file_as_string(file)
