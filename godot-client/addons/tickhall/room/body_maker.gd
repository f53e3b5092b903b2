extends RefCounted
## Makes the nodes that stand for players and stock entities in the server's scene.

const _Blueprint := preload("../world/blueprint.gd")
const _Inert := preload("../sync/inert.gd")
const _Listed := preload("../sync/listed.gd")
const _Muting := preload("muting.gd")
const _Nodes := preload("../export/nodes.gd")
const _Playhead := preload("../play/playhead.gd")
const _RemoteCopy := preload("../world/remote_copy.gd")
const _Trajectory := preload("../play/trajectory.gd")
const _Walls := preload("../shots/walls.gd")

const PLAYER_GROUP := &"player"

var _level: Node
var _parent: Node
var _is_flat: bool
var _is_moved_by_go: bool
var _size: Variant
var _offset: Variant
# The level's own player. It is kept out of the tree, since scripts of the level may hold it.
var _template: Node
var _template_index := -1
var _template_owner: Node
var _blueprint: _Blueprint
var _scenes: Dictionary[String, PackedScene] = {}
var _radius_by_kind: Dictionary[String, float] = {}


## Takes the world's player out of [param level], which must not be in the tree yet.
func _init(level: Node, opening: Dictionary) -> void:
	_level = level
	_parent = level
	_is_flat = opening.dimensions == 2
	_is_moved_by_go = opening.mode != "scripted"
	_size = opening.body_size
	_offset = opening.body_offset
	for node in _Nodes.all(level):
		if node is TickhallSpawner2D or node is TickhallSpawner3D:
			_radius_by_kind[node.get(&"kind")] = node.get(&"body_radius")
		elif node is TickhallWorld and _template == null:
			_take_from(node as TickhallWorld)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(_template):
		_template.free()


## Puts a node that does nothing where the level's player was, for scripts to find. Returns null if the level has no player.
func add_understudy() -> Node:
	if _blueprint == null and _scenes.get("player") == null:
		return null
	var understudy := _build_player()
	understudy.name = &"player_0" if _template == null else _template.name
	for part in _Nodes.all(understudy):
		part.set_meta(TickhallSync._UNSHARED_META, true)
		part.process_mode = Node.PROCESS_MODE_DISABLED
		_Muting._silence(part)
		if not _Nodes.is_a(part, "Tickhall"):
			_Muting._hollow_out(part)
	_introduce(understudy, 0, "")
	_parent.add_child(understudy)
	_parent.move_child(understudy, _template_index)
	if _template != null:
		understudy.owner = _template_owner
		understudy.unique_name_in_owner = _template.unique_name_in_owner
	return understudy


func make_player(player: TickhallPlayer) -> Node:
	var body := _build_player()
	body.name = "player_%d" % player._id
	# A body that Go moves looks for no collision, and physics would pair each with every other in a crowd.
	if _is_moved_by_go and (body is CharacterBody2D or body is CharacterBody3D):
		body.set_meta(_Walls.MASK_META, body.get(&"collision_mask"))
		body.set(&"collision_mask", 0)
	_Muting.mute_all(body)
	_introduce(body, player._id, player.name)
	return body


## What can be hurt or was spawned as an NPC is a body. Anything else, such as a projectile, is an area and pushes nothing.
func make_other(id: int, kind: String, is_mortal: bool) -> Node:
	var is_solid := is_mortal or _radius_by_kind.has(kind)
	var body: Node = ClassDB.instantiate(("CharacterBody" if is_solid else "Area") + ("2D" if _is_flat else "3D"))
	var ball: Resource = CircleShape2D.new() as Resource if _is_flat else SphereShape3D.new() as Resource
	ball.set(&"radius", _radius_by_kind.get(kind, _size.x / 2.0))
	_give_shape(body, ball)
	body.name = "%s_%d" % [kind.validate_node_name(), id]
	body.set(&"collision_mask", 0)
	body.add_to_group(kind)
	if _scenes.get(kind) != null:
		_copy_groups_and_layer(_scenes[kind].get_state(), body)
	return body


## Puts a body into the scene, where only Go moves it.
func add(body: Node, position: Variant) -> void:
	var parent := _parent if is_instance_valid(_parent) else _level
	var is_spatial := parent is Node2D if _is_flat else parent is Node3D
	body.set(&"position", parent.call(&"to_local", position) if is_spatial else position)
	parent.add_child(body, true)
	_stop(body)


func _take_from(world: TickhallWorld) -> void:
	_scenes = world.scenes
	if world.player == null or not _level.is_ancestor_of(world.player) or world.player.is_ancestor_of(world):
		return
	_template = world.player
	_parent = _template.get_parent()
	_blueprint = _Blueprint.new(_template)
	_template_index = _template.get_index()
	_template_owner = _template.owner
	_parent.remove_child(_template)
	_template.owner = null


func _build_player() -> Node:
	var body: Node
	if _blueprint != null:
		body = _blueprint.build()
	elif _scenes.get("player") != null:
		body = _scenes["player"].instantiate()
	if body == null or not _can_be_body(body):
		body = _box_in_place_of(body)
	body.add_to_group(PLAYER_GROUP)
	return body


func _can_be_body(scene: Node) -> bool:
	var can_collide := func(node: Node) -> bool: return node is CollisionObject2D or node is CollisionObject3D or node is TickhallSync
	return (scene is Node2D if _is_flat else scene is Node3D) and _Nodes.all(scene).any(can_collide)


func _box_in_place_of(scene: Node) -> Node:
	var body: Node = CharacterBody2D.new() as Node if _is_flat else CharacterBody3D.new() as Node
	var box: Resource = RectangleShape2D.new() as Resource if _is_flat else BoxShape3D.new() as Resource
	box.set(&"size", _size)
	_give_shape(body, box).set(&"position", _offset)
	if scene != null:
		for group in scene.get_groups():
			body.add_to_group(group)
		scene.free()
	return body


func _give_shape(body: Node, shape: Resource) -> Node:
	var holder: Node = CollisionShape2D.new() as Node if _is_flat else CollisionShape3D.new() as Node
	holder.set(&"shape", shape)
	body.add_child(holder)
	return holder


# The scene itself is made for a player's screen, so it is not instantiated.
static func _copy_groups_and_layer(scene: SceneState, body: Node) -> void:
	for group in scene.get_node_groups(0):
		body.add_to_group(group)
	for index in scene.get_node_property_count(0):
		if scene.get_node_property_name(0, index) == &"collision_layer":
			body.set(&"collision_layer", scene.get_node_property_value(0, index))


# A script that is written for copies expects an entity before it is ready.
func _introduce(body: Node, id: int, player_name: String) -> void:
	var playhead := _Playhead.new()
	playhead.flat = _is_flat
	var entity := TickhallEntity.new(_Trajectory.new(id, playhead))
	entity.kind = "player"
	entity.name = player_name
	for node in _Nodes.all(body):
		if node.get_script() != null and not _Nodes.is_a(node, "Tickhall"):
			node.set(_RemoteCopy.AWARE, true)
			if node.get(&"entity") == null:
				node.set(&"entity", entity)


# Its timers, areas and methods still work, so that enemies can act on it.
static func _stop(node: Node) -> void:
	_Inert.stop_callbacks(node)
	if node is RigidBody2D or node is RigidBody3D:
		_RemoteCopy._stop_body(node, true)
	elif node is AnimationTree:
		(node as AnimationTree).active = false
	elif node is Camera2D or _is_camera_arm(node):
		node.set_process_internal(false)
		node.set_physics_process_internal(false)
	for child in node.get_children():
		if not child.is_in_group(_Listed.SYNCED_GROUP):
			_stop(child)


static func _is_camera_arm(node: Node) -> bool:
	if node is not SpringArm3D:
		return false
	var carried := _Nodes.all(node)
	return carried.any(func(part: Node) -> bool: return part is Camera3D) and not carried.any(_Muting._is_of_play)
