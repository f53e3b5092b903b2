extends RefCounted
## Keeps a synced scene in a player's game from acting. Make it before the scene is ready, if you can.
##
## More is stopped than in another player's copy, since the server runs all of this scene and tells how it looks.

const _RemoteCopy := preload("../world/remote_copy.gd")

## The group of every TickhallWorld in a player's game.
const WORLDS_GROUP := &"_tickhall_worlds"

var is_asleep := false

var _root: Node
var _was_visible: bool
var _process_mode: Node.ProcessMode


## Turns off a script's callbacks for frames and input.
static func stop_callbacks(node: Node) -> void:
	node.set_process(false)
	node.set_physics_process(false)
	node.set_process_input(false)
	node.set_process_shortcut_input(false)
	node.set_process_unhandled_input(false)
	node.set_process_unhandled_key_input(false)


func _init(root: Node) -> void:
	_root = root


## Call it once the scene is ready. [param earlier_tweens] were there before its _ready.
func silence(earlier_tweens: Array[Tween]) -> void:
	for tween in _root.get_tree().get_processed_tweens():
		if tween not in earlier_tweens and _RemoteCopy.AWARE not in _root:
			tween.kill()
	for node: Node in [_root] + _root.find_children("*", "", true, false):
		if node is Area2D or node is Area3D:
			node.set(&"collision_layer", 0)
		if _RemoteCopy.AWARE in node or node is TickhallLook:
			continue
		stop_callbacks(node)
		if _RemoteCopy.AWARE in _root:
			continue
		if node is Timer:
			(node as Timer).paused = true
		elif node is Area2D or node is Area3D:
			node.set(&"collision_mask", 0)


## Takes the scene out of sight and out of physics, while it has no entity.
func sleep() -> void:
	if not is_asleep:
		is_asleep = true
		_was_visible = _root.get(&"visible")
		_process_mode = _root.process_mode
		_root.set(&"visible", false)
		_root.process_mode = Node.PROCESS_MODE_DISABLED


func wake() -> void:
	if is_asleep:
		is_asleep = false
		_root.set(&"visible", _was_visible)
		_root.process_mode = _process_mode
