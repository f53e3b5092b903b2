extends SceneTree
## What the editor and "tickhall levels export" run. Its one argument is a JSON file
## with the scenes and the folder, and it writes the outcomes over that file.

const _Exporter := preload("exporter.gd")


func _initialize() -> void:
	quit()
	# Autoloads must exist for scripts to compile, but must not start the game.
	var autoloads := root.get_children()
	for autoload in autoloads:
		root.remove_child(autoload)
	var job_path := OS.get_cmdline_user_args()[0]
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(job_path))
	var scenes: PackedStringArray = job.scenes
	var outcomes := []
	for outcome in _Exporter.export_scenes(scenes, str(job.folder)):
		outcomes.append({"scene": outcome.scene, "file": outcome.file, "error": outcome.error, "warnings": outcome.warnings})
	FileAccess.open(job_path, FileAccess.WRITE).store_string(JSON.stringify({"outcomes": outcomes}))
	for autoload in autoloads:
		autoload.free()
