extends SceneTree
## What the game server runs in each headless Godot. It connects to the server, waits as a spare,
## loads the scene that it is given, and hands that and the bridge to the room's runtime.
##
## gameserver/internal/engine is the other end, and docs/internals/godot-processes.md describes both.

const _Parent := preload("parent.gd")
const _Reporter := preload("reporter.gd")

const _AUTOLOAD := "res://addons/tickhall/tickhall.gd"
const _FINGERPRINT := "res://addons/tickhall/export/fingerprint.gd"
const _MUTING := "res://addons/tickhall/room/muting.gd"
const _RUNTIME := "res://addons/tickhall/room/runtime.gd"
const _WORLD := "res://addons/tickhall/world/world.gd"

var _parent := _Parent.new()
# Keeps what was loaded in the cache, by which the server tells whether a saved file concerns this room.
var _loaded: Dictionary[String, Resource] = {}


# Autoloads are compiled after this, so their errors are reported too.
func _init() -> void:
	Engine.set_meta(&"tickhall_server", true)
	_parent.attach()
	OS.add_logger(_Reporter.new(_parent))


func _initialize() -> void:
	var runtime: GDScript = _load(_RUNTIME)
	var autoload: GDScript = load(_AUTOLOAD)
	if runtime != null:
		# The autoloads are not in the tree yet.
		for child in root.get_children():
			_load(_MUTING).call(&"mute_all", child)
		# What one load needs for parsing stays with the process, and the next reuses it. So the add-on is loaded in parts.
		_load(_WORLD)
	_parent.send("ready", [autoload.get_script_constant_map().get("VERSION", "")])
	while true:
		var order := _parent.next_order()
		var path: String = order.path
		match order.action:
			"load":
				_parent.send("answer", [_load(path) != null])
			"fingerprint":
				var fingerprint: GDScript = load(_FINGERPRINT)
				_parent.send("answer", [fingerprint.call(&"of_packed", _loaded[path])])
			"run":
				_after_frames(2, _run.bind(runtime, _loaded[path]))
				return


# An orderly exit would wait for the thread that reads the standard input.
func _finalize() -> void:
	_parent.send("quit", [])
	_Parent.exit()


func _load(path: String) -> Resource:
	_loaded[path] = load(path) if ResourceLoader.exists(path) else null
	return _loaded[path]


# By the first frame the autoloads are ready, and by the second the editor's breakpoints are set.
func _after_frames(count: int, action: Callable) -> void:
	process_frame.connect(action if count == 1 else _after_frames.bind(count - 1, action), CONNECT_ONE_SHOT)


func _run(runtime: GDScript, scene: PackedScene) -> void:
	var room: Node = runtime.new()
	root.add_child(room)
	room.call(&"start", _parent.bridge, scene)
