@tool
extends EditorPlugin
## Takes the steps that the arguments name, and closes the editor. It prints only what goes wrong.

const _ADDON := "res://addons/tickhall/plugin.cfg"


func _enter_tree() -> void:
	if not OS.get_cmdline_user_args().is_empty():
		# Frames also pass while the editor imports, so wait for the end of its first scan.
		EditorInterface.get_resource_filesystem().sources_changed.connect(_use.unbind(1), CONNECT_ONE_SHOT)


func _use() -> void:
	for step in OS.get_cmdline_user_args():
		await _settle()
		await call("_" + step)
	await _settle()
	get_tree().quit()


func _look() -> void:
	pass


func _save_every_scene(folder := "res://") -> void:
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "tscn":
			await _open_and_save(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		await _save_every_scene(folder.path_join(inner))


func _open_and_save(scene: String) -> void:
	while EditorInterface.get_edited_scene_root() == null or EditorInterface.get_edited_scene_root().scene_file_path != scene:
		EditorInterface.open_scene_from_path(scene)
		await _settle()
	# With no screen there can be no preview.
	EditorInterface.save_scene_as(scene, false)
	await _settle()
	EditorInterface.call("close_scene")


func _tick() -> void:
	await _set_enabled(true)


func _untick() -> void:
	await _set_enabled(false)


func _set_enabled(enabled: bool) -> void:
	EditorInterface.set_plugin_enabled(_ADDON, enabled)
	await _settle()
	ProjectSettings.save()
	if ProjectSettings.has_setting("autoload/Tickhall") != enabled:
		print("The autoload does not follow the plugin.")
	var buttons := get_tree().root.find_children("*", "Button", true, false)
	if buttons.any(func(button: Button) -> bool: return button.text == "Start Server") != enabled:
		print("The panel does not follow the plugin.")


func _settle() -> void:
	for frame in 5:
		await get_tree().process_frame
