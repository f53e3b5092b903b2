extends RefCounted
## Makes a scene that was written for one local player behave as someone else's.

const _InputUse := preload("input_use.gd")

## A script that declares this variable is told the truth, and guards itself.
const AWARE: StringName = &"is_remote"

# Godot's own peer id for a game with no multiplayer peer is 1.
const _SOMEONE_ELSE: int = 2


## Adds [param copy] to [param parent] with no camera, no HUD and no ear for input.
static func add(copy: Node, parent: Node, collides: bool) -> void:
	copy.set_multiplayer_authority(_SOMEONE_ELSE)
	var camera_2d: Camera2D = parent.get_viewport().get_camera_2d()
	var camera_3d: Camera3D = parent.get_viewport().get_camera_3d()
	parent.add_child(copy, true)
	# Only now: becoming ready turns callbacks on, and _ready may add nodes or take the view.
	_quieten(copy, collides)
	if camera_2d != null:
		camera_2d.make_current()
	if camera_3d != null:
		camera_3d.make_current()


## Stops a body's own script from moving it, for when the server does.
static func stop_physics(node: Node) -> void:
	if AWARE not in node:
		node.set_physics_process(false)


static func _quieten(node: Node, collides: bool) -> void:
	_deafen(node)
	if node is Camera2D:
		(node as Camera2D).enabled = false
	elif node is Camera3D:
		(node as Camera3D).clear_current(false)
	elif node is AudioListener2D or node is AudioListener3D:
		node.call(&"clear_current")
	elif node is CanvasLayer:
		(node as CanvasLayer).visible = false
		node.process_mode = Node.PROCESS_MODE_DISABLED
	elif not collides and (node is CollisionObject2D or node is CollisionObject3D):
		node.set(&"collision_layer", 0)
		node.set(&"collision_mask", 0)
	for child: Node in node.get_children():
		_quieten(child, collides)


static func _deafen(node: Node) -> void:
	node.set_process_input(false)
	node.set_process_shortcut_input(false)
	node.set_process_unhandled_input(false)
	node.set_process_unhandled_key_input(false)
	stop_physics(node)
	var script: Script = node.get_script()
	if node.is_processing() and AWARE not in node and _InputUse.reads_input(script):
		node.set_process(false)
