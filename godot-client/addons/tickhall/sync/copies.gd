extends RefCounted
## The part of a TickhallWorld that shows the entities whose originals have a TickhallSync.

const _Inert := preload("inert.gd")
const _Listed := preload("listed.gd")
const _Original := preload("../world/original.gd")
const _Predicted := preload("../shots/predicted.gd")
const _Puppet := preload("../world/puppet.gd")
const _RemoteCopy := preload("../world/remote_copy.gd")
const _Scenes := preload("scenes.gd")

## The property of an entity that was made from a scene: its path, its parent's path in the level,
## and the listed properties that were set before it entered the tree. If a player's step added it,
## that player's id and the step's number follow.
const SCENE := "sync.scene"
## The property of an entity whose node is saved in another scene: the id of that scene's entity,
## or zero for the level, and the node's path in it.
const NODE := "sync.node"
## Marks a node that this game shows ahead of the server.
const PREDICTED_META := &"_tickhall_predicted"

var _world: TickhallWorld
var _scenes := _Scenes.new()
var _predicted := _Predicted.new()
# By the id of the entity whose scene holds their nodes.
var _parts: Dictionary[int, Dictionary] = {}
var _level: Node
var _is_retry_due := false


static func is_synced(entity: TickhallEntity) -> bool:
	return entity.props.get(SCENE) is Array or entity.props.get(NODE) is Array


func _init(world: TickhallWorld) -> void:
	_world = world
	_predicted.outlived.connect(_make_late)


## Takes a synced scene out of this game's hands, unless it shows an entity already.
func meet(sync: TickhallSync) -> void:
	var node := sync.get_parent()
	if sync.entity != null or sync._inert != null or _is_spared(node) or not sync._Warnings.of_place(sync).is_empty():
		return
	if _predicted.adopt(sync):
		node.set_meta(PREDICTED_META, true)
		return
	sync._inert = _Inert.new(node)
	_tell_remote(node)
	if node.is_node_ready():
		_retire(node.get_tree().get_processed_tweens(), sync)
	else:
		node.ready.connect(_retire.bind(node.get_tree().get_processed_tweens(), sync), CONNECT_ONE_SHOT)


## Takes those that have played by themselves so far.
func meet_all() -> void:
	if _world.is_inside_tree():
		for sync: TickhallSync in _world.get_tree().get_nodes_in_group(TickhallSync._GROUP):
			meet(sync)


func show(entity: TickhallEntity) -> void:
	if entity.props.get(SCENE) is Array:
		if not _is_predicted(entity):
			_make(entity)
		return
	var host := _host_of(entity)
	var parts: Dictionary = _parts.get_or_add(host, {})
	parts[entity.id] = entity
	_bind(entity, host)


## Shows the entities whose nodes are in the scene of this one, or with zero in the level.
func show_parts(host: int) -> void:
	var parts: Dictionary = _parts.get(host, {})
	for part: TickhallEntity in parts.values():
		if _world.node_of(part) == null:
			_bind(part, host)


## Returns whether [param node] is kept, for when its entity comes into view again. It may be null.
func hide(entity: TickhallEntity, node: Node) -> bool:
	if entity.props.get(NODE) is not Array:
		return false
	var parts: Dictionary = _parts.get(_host_of(entity), {})
	parts.erase(entity.id)
	if parts.is_empty():
		_parts.erase(_host_of(entity))
	if node != null:
		node.remove_meta(_world._ENTITY_META)
		TickhallSync._of(node).entity = null
		TickhallSync._of(node)._inert.sleep()
	return true


func _is_spared(node: Node) -> bool:
	var is_player := node == _world.player or (not node.scene_file_path.is_empty() and node.scene_file_path == _world._player_scene)
	return is_player or node.has_meta(PREDICTED_META)


func _tell_remote(node: Node) -> void:
	for each: Node in [node] + node.find_children("*", "", true, false):
		if each.get_script() != null:
			each.set(_RemoteCopy.AWARE, true)


func _retire(earlier_tweens: Array[Tween], sync: TickhallSync) -> void:
	var node := sync.get_parent()
	if node.owner == null:
		sync._inert.sleep()
		_free_unless_player.call_deferred(sync.get_instance_id())
		return
	_RemoteCopy.quieten(node, true)
	sync._inert.silence(earlier_tweens)
	sync._inert.sleep()
	# The level may have been loaded after its entities came.
	if not _is_retry_due:
		_is_retry_due = true
		_retry.call_deferred()


# A game may add its player to the tree first, and give it to the world next.
func _free_unless_player(sync_id: int) -> void:
	var sync: TickhallSync = instance_from_id(sync_id)
	if sync == null:
		return
	if is_instance_valid(_world) and sync.get_parent() == _world.player:
		sync._inert.wake()
		sync._inert = null
	else:
		sync.get_parent().queue_free()


func _retry() -> void:
	_is_retry_due = false
	if is_instance_valid(_world) and _world.is_inside_tree():
		show_parts(0)


func _is_predicted(entity: TickhallEntity) -> bool:
	var source: Array = entity.props[SCENE]
	if source.size() < 5 or not is_same(source[3], _world.client.me.id) or source[4] is not int:
		return false
	var step: int = source[4]
	return _predicted.claim(entity, str(source[0]), step)


func _make_late(entity: TickhallEntity) -> void:
	if is_instance_valid(_world) and _world.is_inside_tree() and _world.node_of(entity) == null:
		_make(entity)


func _make(entity: TickhallEntity) -> void:
	var source: Array = entity.props[SCENE]
	if source.size() < 3 or source[2] is not Array:
		return
	var scene := _scenes.find(str(source[0]))
	if scene == null:
		_world._name_once(entity.kind, "is %s on the server, and this game has no such scene with a TickhallSync, so it does not show. Update the game" % str(source[0]))
		return
	var node := scene.instantiate()
	var sync := TickhallSync._of(node)
	if not _world._fits(node, entity):
		node.free()
		return
	var parent := _below(_find_level(), str(source[1]))
	if parent == null:
		parent = _world._parent_of_spawned()
	node.name = "%s_%d" % [entity.kind.validate_node_name(), entity.id]
	for path: String in sync.properties + sync.private_properties:
		if path in source[2] and entity.props.has(path):
			_Listed.new(node, path).write(entity.props[path])
	var puppet := _adopt(node, entity)
	var earlier_tweens := parent.get_tree().get_processed_tweens()
	puppet.place_under(parent)
	sync._inert = _Inert.new(node)
	_RemoteCopy.add(node, parent, true)
	sync._inert.silence(earlier_tweens)
	puppet.follow()
	_world._announce(node, entity)


func _bind(entity: TickhallEntity, host: int) -> void:
	var source: Array = entity.props[NODE]
	var holder: TickhallEntity = _world.client.entities.get(host)
	var root := _find_level() if host == 0 else _world.node_of(holder)
	var node := _below(root, str(source.back())) if not source.is_empty() else null
	var sync := TickhallSync._of(node) if node != null else null
	if sync == null or not _world._fits(node, entity):
		return
	meet(sync)
	if sync._inert != null and sync._inert.is_asleep:
		sync._inert.wake()
		_adopt(node, entity).follow()
		_world._announce(node, entity)


func _adopt(node: Node, entity: TickhallEntity) -> _Puppet:
	if TickhallSync._of(node).look:
		_Original.give_look(node)
	var puppet := _Puppet.new(node, entity)
	puppet.has_turned = true
	_world._nodes[entity.id] = node
	_world._puppets[entity.id] = puppet
	_world._introduce(node, entity)
	return puppet


func _find_level() -> Node:
	if not is_instance_valid(_level) or not _level.is_inside_tree() or _level.scene_file_path != _world.client.scene:
		_level = TickhallLevel._root_above(_world)
		if _world.client.scene not in ["", _level.scene_file_path]:
			for node in _level.find_children("*", "", true, false) + _world.get_tree().root.find_children("*", "", true, false):
				if node.scene_file_path == _world.client.scene:
					_level = node
					break
	return _level


static func _host_of(entity: TickhallEntity) -> int:
	var source: Array = entity.props[NODE]
	return source[0] if not source.is_empty() and source[0] is int else 0


static func _below(root: Node, path: String) -> Node:
	var node := root.get_node_or_null(path) if root != null and not path.is_empty() else null
	return node if node != null and (node == root or root.is_ancestor_of(node)) else null
