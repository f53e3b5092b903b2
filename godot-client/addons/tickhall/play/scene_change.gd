extends RefCounted
## Loads a level's scene in the background and makes it the current one.

const _Frames := preload("../frames.gd")

const _ADDON: String = "res://addons/tickhall/"
const _LOADER_EXIT_MSEC: int = 100

## Set it to stop before the scene is changed.
var is_cancelled: bool = false

var _loading: String


## Returns what to tell a game whose player the server has sent on from the scene [param left], if nothing will show the new level.
static func advice(client: TickhallClient, left: String) -> String:
	if client.scene_mode != TickhallClient.SceneMode.KEEP or left.is_empty() or client.scene in ["", left] or not _is_current(client.get_tree(), left):
		return ""
	var listeners: Array = client.level_changed.get_connections() + client.joined.get_connections()
	if listeners.any(_is_of_game):
		return ""
	return ('The server sent the player to "%s", but the game still shows %s. ' % [client.level, left]
			+ "Set the project setting tickhall/scene_mode to Change, or change the scene on Tickhall.level_changed.")


static func _is_of_game(connection: Dictionary) -> bool:
	var listener: Callable = connection.callable
	var script: Script = null if listener.get_object() == null else listener.get_object().get_script()
	return script == null or not script.resource_path.begins_with(_ADDON)


## Does nothing for a level with no scene, or whose scene is the current one.
func run(tree: SceneTree, level: String, path: String) -> TickhallResult:
	if path.is_empty() or _is_current(tree, path):
		return TickhallResult.success()
	var scene: PackedScene = await _load(tree, path)
	if is_cancelled:
		return TickhallResult.success()
	if scene == null or tree.change_scene_to_packed(scene) != OK:
		return TickhallResult.failure("scene_missing", (
			'The level "%s" is the scene %s, which this game cannot load. ' % [level, path]
			+ "Update the game, or export the level again if its scene has moved."
		))
	while tree.current_scene == null:
		await _Frames.next()
	return TickhallResult.success()


func _load(tree: SceneTree, path: String) -> PackedScene:
	if not path.begins_with("res://") or not ResourceLoader.exists(path, "PackedScene"):
		return null
	if ResourceLoader.load_threaded_request(path, "PackedScene") != OK:
		return null
	_loading = path
	# A game that closes under the loader's thread gets errors for every file that is still unread.
	tree.root.tree_exiting.connect(_finish_before_exit)
	while _is_loading():
		await _Frames.next()
	# The thread reports the scene as loaded just before it lets go of it. Godot leaks a scene that is taken in between.
	if not _loading.is_empty():
		await _Frames.next()
	return _take_scene()


func _finish_before_exit() -> void:
	if _loading.is_empty():
		return
	while _is_loading():
		OS.delay_msec(1)
	OS.delay_msec(_LOADER_EXIT_MSEC)
	_take_scene()


func _is_loading() -> bool:
	return not _loading.is_empty() and ResourceLoader.load_threaded_get_status(_loading) == ResourceLoader.THREAD_LOAD_IN_PROGRESS


# Godot hands it over once for each request.
func _take_scene() -> PackedScene:
	var path: String = _loading
	_loading = ""
	return null if path.is_empty() else ResourceLoader.load_threaded_get(path) as PackedScene


static func _is_current(tree: SceneTree, path: String) -> bool:
	return tree.current_scene != null and tree.current_scene.scene_file_path == path
