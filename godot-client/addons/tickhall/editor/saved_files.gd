@tool
extends RefCounted
## The files that the editor has saved since the last export. Save All saves many, and they share one.

const _RESOURCES: PackedStringArray = ["tres", "res"]

var _paths: PackedStringArray = []
## When the first scene was saved, or 0.
var _since: int = 0


func add_scene(path: String) -> void:
	_paths.append(path)
	if _since == 0:
		# A file's time may lag a little behind the clock.
		_since = int(Time.get_unix_time_from_system() - 0.1)


## A TileSet or a shape in a file of its own is part of every level that uses it.
func add_resource(resource: Resource) -> void:
	if resource.resource_path.get_extension() in _RESOURCES:
		_paths.append(resource.resource_path)


func is_empty() -> bool:
	return _paths.is_empty()


func has(file: String) -> bool:
	if file in _paths:
		return true
	# After a scene Godot saves every edited resource, and has no signal for those.
	return _since != 0 and file.get_extension() in _RESOURCES and FileAccess.file_exists(file) and FileAccess.get_modified_time(file) >= _since
