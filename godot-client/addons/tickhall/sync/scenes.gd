extends RefCounted
## Loads the scenes that a server names, but only those whose root has a TickhallSync.

const _SYNC_SCRIPT := "res://addons/tickhall/sync/sync.gd"

# Null for a path that is refused.
var _by_path: Dictionary[String, PackedScene] = {}


## Returns null for any other file, and for one that this game lacks.
func find(path: String) -> PackedScene:
	if not _by_path.has(path):
		var is_own := path.begins_with("res://") and path == path.simplify_path() and ".." not in path.split("/")
		# Loading a scene already runs code of its scripts, so its list of dependencies is read first.
		var scene := load(path) as PackedScene if is_own and _is_scene(path) and _uses_sync(path, {}) else null
		_by_path[path] = scene if scene != null and _has_sync(scene.get_state(), true) else null
	return _by_path[path]


static func _is_scene(path: String) -> bool:
	return path.get_extension() in ["tscn", "scn"] and ResourceLoader.exists(path, "PackedScene")


static func _uses_sync(path: String, seen: Dictionary[String, bool]) -> bool:
	seen[path] = true
	for dependency in ResourceLoader.get_dependencies(path):
		var id := ResourceUID.text_to_id(dependency.get_slice("::", 0))
		var used := ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else dependency.get_slice("::", dependency.get_slice_count("::") - 1)
		if used == _SYNC_SCRIPT or (used not in seen and _is_scene(used) and _uses_sync(used, seen)):
			return true
	return false


# Looks at the root's children, or else at the root itself, also in the scenes that they inherit or instantiate.
static func _has_sync(state: SceneState, among_children: bool) -> bool:
	for index in state.get_node_count():
		var is_looked_at := index > 0 and state.get_node_path(index, true) == ^"." if among_children else index == 0
		var instance := state.get_node_instance(index)
		if instance != null and (index == 0 or is_looked_at) and _has_sync(instance.get_state(), among_children and index == 0):
			return true
		for property in state.get_node_property_count(index) if is_looked_at else 0:
			if state.get_node_property_name(index, property) == &"script" and state.get_node_property_value(index, property) == load(_SYNC_SCRIPT):
				return true
	return false
