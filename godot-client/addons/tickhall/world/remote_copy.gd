extends RefCounted
## Makes a scene that was written to play by itself into a copy, which only shows what happens elsewhere.

const _Channels := preload("../look/channels.gd")
const _ScriptSurvey := preload("script_survey.gd")

const AWARE: StringName = _ScriptSurvey.AWARE

# Godot's own peer id for a game with no multiplayer peer is 1.
const _SOMEONE_ELSE: int = 2
const _SILENT_DB: float = -80.0
const _TAMED_META: StringName = &"_tickhall_tamed"
# The engine's signals that make a script act: it fires, takes a coin, or ends the game after a death.
const _CUES: Array[StringName] = [
	&"timeout", &"animation_finished", &"animation_started", &"animation_looped", &"animation_changed", &"frame_changed",
	&"finished", &"screen_exited", &"screen_entered", &"input_event", &"velocity_computed",
	&"body_entered", &"body_exited", &"area_entered", &"area_exited",
	&"body_shape_entered", &"body_shape_exited", &"area_shape_entered", &"area_shape_exited",
]


## Adds [param copy] to [param parent] with no camera, no HUD, no physics and no ear for input.
static func add(copy: Node, parent: Node, collides: bool) -> void:
	copy.set_multiplayer_authority(_SOMEONE_ELSE)
	var camera_2d: Camera2D = parent.get_viewport().get_camera_2d()
	var camera_3d: Camera3D = parent.get_viewport().get_camera_3d()
	var mouse_mode: Input.MouseMode = Input.mouse_mode
	var remembered: Array[Array] = _nodes_in_autoloads(parent.get_tree())
	parent.add_child(copy, true)
	# Only now: becoming ready turns callbacks on, and _ready may add nodes or take the view.
	quieten(copy, collides)
	if camera_2d != null:
		camera_2d.make_current()
	if camera_3d != null:
		camera_3d.make_current()
	if Input.mouse_mode != mouse_mode:
		Input.mouse_mode = mouse_mode
	for memory: Array in remembered:
		_restore(memory, copy)


## Makes a copy of a scene that is already in the tree, and ready.
static func quieten(copy: Node, collides: bool) -> void:
	var survey: _ScriptSurvey = _ScriptSurvey.new(copy)
	for node: Node in [copy] + copy.find_children("*", "", true, false):
		_quieten_engine(node, copy, collides)
		if node.get_script() == null or node is TickhallLook:
			continue
		node.set_process_input(false)
		node.set_process_shortcut_input(false)
		node.set_process_unhandled_input(false)
		node.set_process_unhandled_key_input(false)
		stop_physics(node)
		if node.is_processing() and survey.stops(node):
			node.set_process(false)
		if not _ScriptSurvey.knows_of_copies(node):
			_drop_cues(node, copy)


## Stops a body's own script from moving it, for when the server does.
static func stop_physics(node: Node) -> void:
	if AWARE not in node:
		node.set_physics_process(false)


static func _quieten_engine(node: Node, copy: Node, collides: bool) -> void:
	if node is Camera2D:
		(node as Camera2D).enabled = false
	elif node is Camera3D:
		(node as Camera3D).clear_current(false)
	elif node is AudioListener2D or node is AudioListener3D:
		node.call(&"clear_current")
	elif node is AudioStreamPlayer:
		# It has no place, so it would sound like the watcher's own.
		(node as AudioStreamPlayer).volume_db = _SILENT_DB
		(node as AudioStreamPlayer).stream_paused = true
	elif node is RemoteTransform2D or node is RemoteTransform3D:
		var target: Node = node.get_node_or_null(str(node.get(&"remote_path")))
		if target != null and not copy.is_ancestor_of(target):
			node.set(&"remote_path", NodePath())
	elif node is AnimationMixer:
		_drop_calls(node as AnimationMixer)
	elif node != copy and _Channels.is_of_screen(node):
		node.set(&"visible", false)
		node.process_mode = Node.PROCESS_MODE_DISABLED
	elif node is CollisionObject2D or node is CollisionObject3D:
		_stop_body(node, collides)


static func _stop_body(body: Node, collides: bool) -> void:
	if not collides:
		body.set(&"collision_layer", 0)
		body.set(&"collision_mask", 0)
	# A frozen body still has its _integrate_forces called, and its transform written back.
	if body is RigidBody2D:
		var flat: RigidBody2D = body
		flat.freeze_mode = RigidBody2D.FREEZE_MODE_KINEMATIC if collides else RigidBody2D.FREEZE_MODE_STATIC
		flat.freeze = true
		PhysicsServer2D.body_set_state_sync_callback(flat.get_rid(), Callable())
	elif body is RigidBody3D:
		var solid: RigidBody3D = body
		solid.freeze_mode = RigidBody3D.FREEZE_MODE_KINEMATIC if collides else RigidBody3D.FREEZE_MODE_STATIC
		solid.freeze = true
		PhysicsServer3D.body_set_state_sync_callback(solid.get_rid(), Callable())


# A signal of one of the game's nodes outside the copy, such as an autoload, is about the watcher's own player.
static func _drop_cues(listener: Node, copy: Node) -> void:
	for connection: Dictionary in listener.get_incoming_connections():
		var cue: Signal = connection.signal
		var handler: Callable = connection.callable
		var source: Node = cue.get_object() as Node
		if source == null:
			continue
		var script: Script = source.get_script()
		var is_inside: bool = source == copy or copy.is_ancestor_of(source)
		var is_of_game: bool = script != null and not script.get_global_name().begins_with("Tickhall")
		if (is_inside and cue.get_name() in _CUES) or (not is_inside and is_of_game):
			cue.disconnect(handler)


# An animation that calls a script's method would fire the bullet a second time.
static func _drop_calls(mixer: AnimationMixer) -> void:
	var base: Node = mixer.get_node_or_null(mixer.root_node)
	if base == null or (mixer is AnimationTree and not (mixer as AnimationTree).anim_player.is_empty()):
		return
	var playing: String = str((mixer as AnimationPlayer).current_animation) if mixer is AnimationPlayer else ""
	for title: StringName in mixer.get_animation_library_list():
		var library: AnimationLibrary = mixer.get_animation_library(title)
		# Every copy of a scene shares one tamed library. The meta is false if there is nothing to tame.
		if not library.has_meta(_TAMED_META):
			library.set_meta(_TAMED_META, _without_calls(library, base))
		if library.get_meta(_TAMED_META) is AnimationLibrary:
			var tamed: AnimationLibrary = library.get_meta(_TAMED_META)
			mixer.remove_animation_library(title)
			mixer.add_animation_library(title, tamed)
			if not playing.is_empty():
				(mixer as AnimationPlayer).play(playing)


static func _without_calls(library: AnimationLibrary, base: Node) -> Variant:
	var tamed: AnimationLibrary = AnimationLibrary.new()
	var differs: bool = false
	for title: StringName in library.get_animation_list():
		var animation: Animation = library.get_animation(title)
		for track: int in animation.get_track_count():
			if animation.track_get_type(track) == Animation.TYPE_METHOD and _acts(animation, track, base):
				animation = animation.duplicate()
				animation.track_set_enabled(track, false)
				differs = true
		tamed.add_animation(title, animation)
	if differs:
		return tamed
	return false


static func _acts(animation: Animation, track: int, base: Node) -> bool:
	var target: Node = base.get_node_or_null(animation.track_get_path(track))
	if target == null or _ScriptSurvey.knows_of_copies(target):
		return false
	for key: int in animation.track_get_key_count(track):
		var method: StringName = animation.method_track_get_name(track, key)
		if ClassDB.class_has_method("Node", method) or not ClassDB.class_has_method(target.get_class(), method):
			return true
	return false


# A player's _ready often runs "Global.player = self". Each memory is an autoload, a variable and its value.
static func _nodes_in_autoloads(tree: SceneTree) -> Array[Array]:
	var memories: Array[Array] = []
	for holder: Node in tree.root.get_children():
		var script: Script = holder.get_script()
		if script == null or script.get_global_name().begins_with("Tickhall"):
			continue
		for variable: Dictionary in script.get_script_property_list():
			var value: Variant = holder.get(str(variable.name)) if variable.type in [TYPE_NIL, TYPE_OBJECT] else null
			if is_instance_valid(value) and value is Node:
				memories.append([holder, variable.name, value])
	return memories


static func _restore(memory: Array, copy: Node) -> void:
	var holder: Node = memory[0]
	var value: Variant = holder.get(str(memory[1]))
	if is_instance_valid(value) and value is Node:
		var node: Node = value
		if node == copy or copy.is_ancestor_of(node):
			holder.set(str(memory[1]), memory[2])
