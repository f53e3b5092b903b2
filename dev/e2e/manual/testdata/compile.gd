extends SceneTree
## Compiles each script that the arguments name, and prints what Godot logged about it.

const ErrorWatch := preload("res://tests/harness/error_watch.gd")


func _initialize() -> void:
	var errors := ErrorWatch.new()
	OS.add_logger(errors)
	for path in OS.get_cmdline_user_args():
		load(path)
		print(JSON.stringify({"event": "compiled", "errors": errors.take()}))
	OS.remove_logger(errors)
	quit()
