@tool
@icon("world.svg")
class_name TickhallWorld
extends Node
## Shows the room in a 2D or 3D scene: it spawns, moves and frees a scene for
## each entity, and drives or reports the local player.
##
## Before a spawned scene is ready, its scripts get the variables [code]entity[/code]
## (a [TickhallEntity]) and [code]is_remote[/code], if they declare them. A
## [code]velocity[/code] on its root is kept up to date.
## [br][br]
## Another player's copy has no camera, HUD, collision or physics, and gets no input events.
## Unless a script declares [code]is_remote[/code], its [code]_physics_process[/code]
## is off, and so is its [code]_process[/code] if the script uses [Input].
## It looks as the original does: see [TickhallLook].

## A node now stands for an entity, and is ready. This includes the local player.
signal node_spawned(node: Node, entity: TickhallEntity)
## The node of an entity is about to be freed, or hidden if it was placed in the level.
signal node_removed(node: Node, entity: TickhallEntity)
## Joining [member level] failed. With no listener, an error is printed.
signal join_failed(code: String, message: String)

const _Copies := preload("../sync/copies.gd")
const _Joiner := preload("joiner.gd")
const _Lookup := preload("../lookup.gd")
const _Original := preload("original.gd")
const _PickupBinding := preload("../rules/pickup_binding.gd")
const _Pilot := preload("pilot.gd")
const _Puppet := preload("puppet.gd")
const _RemoteCopy := preload("remote_copy.gd")
const _ScriptSurvey := preload("script_survey.gd")
const _Wire := preload("../play/wire.gd")

const _ENTITY_META: StringName = &"tickhall_entity"

## The level to join as soon as a player is logged in. Leave it empty to join from code.
## The player leaves another world's level for it, but not a room that code or the server chose.
@export var level: String = "":
	set(value):
		level = value
		if _joiner != null:
			_joiner.join.call_deferred()
## Whether to log in as a guest when nobody is logged in.
@export var login_as_guest: bool = false
## A node of this scene that is the local player. Others become copies of it.
## You may assign another during play. If it is freed, the next node made from its scene takes its place.
@export var player: Node:
	set(value):
		var is_new: bool = not is_same(player, value)
		player = value
		update_configuration_warnings()
		if Engine.is_editor_hint() and is_inside_tree():
			# The level's warning about the body depends on the player.
			TickhallLevel._root_above(self).propagate_call(&"update_configuration_warnings")
		if is_new and is_inside_tree() and _is_in_game():
			_on_player_assigned()
## The scene for each kind of entity. Leave a kind's scene empty to show nothing for it.
## If your script makes one node of the scene for [code]player[/code] as the level starts, that becomes [member player].
@export var scenes: Dictionary[String, PackedScene] = {}:
	set(value):
		scenes = value
		update_configuration_warnings()
## Where spawned nodes go. By default they go beside [member player], or else under this node.
@export var spawn_parent: Node
## Whether other players' copies keep their collision layers and masks.
@export var players_collide: bool = false

@export_group("Input")
## Whether these actions steer the player in a top_down or platformer level.
## Turn it off to call [method TickhallClient.move] yourself.
## In a scripted level, no action is held while it is off, so turn it off while a window of yours is open.
@export var read_input: bool = true
## The action that walks left.
@export var action_left: StringName = &"ui_left"
## The action that walks right.
@export var action_right: StringName = &"ui_right"
## The action that walks up, in a top_down level.
@export var action_up: StringName = &"ui_up"
## The action that walks down, in a top_down level.
@export var action_down: StringName = &"ui_down"
## The action that jumps, in a platformer level.
@export var action_jump: StringName = &"ui_accept"

## The client whose room is shown. If it is unset when this node is ready, it is the autoload.
var client: TickhallClient

var _nodes: Dictionary[int, Node] = {}
var _puppets: Dictionary[int, _Puppet] = {}
var _copies: _Copies = _Copies.new(self)
var _joiner: _Joiner
var _pilot: _Pilot
# Whether the local player's node is the game's own, and so not ours to free.
var _has_adopted: bool = false
var _player_scene: String
var _entered_frame: int
# Where the game put the player, before anyone had time to walk.
var _player_start: Variant
var _original: _Original
# A TickhallCaster claims the projectiles that it shows already.
var _claim: Callable
var _kinds_named: Dictionary[String, bool] = {}


## Returns the entity that a node or one of its ancestors stands for, or null.
static func entity_of(node: Node) -> TickhallEntity:
	while node != null and not node.has_meta(_ENTITY_META):
		node = node.get_parent()
	return null if node == null else node.get_meta(_ENTITY_META)


func _enter_tree() -> void:
	if not _is_in_game():
		return
	add_to_group(_Copies._Inert.WORLDS_GROUP)
	_keep_template()
	_entered_frame = Engine.get_process_frames()
	get_tree().node_added.connect(_on_node_added)
	# The rest of the scene must be ready, and able to take children.
	_start.call_deferred()


func _exit_tree() -> void:
	if get_tree().node_added.is_connected(_on_node_added):
		get_tree().node_added.disconnect(_on_node_added)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = PackedStringArray()
	if player == null and not scenes.has(_Wire.PLAYER_KIND):
		warnings.append('Players will not show. Set Player to your player\'s node, or add "player" to Scenes.')
	if player != null and not (player is Node2D or player is Node3D):
		warnings.append("Player has no position. Set it to a Node2D or a Node3D, such as a CharacterBody2D.")
	if player != null and player.is_ancestor_of(self):
		warnings.append("Every copy of Player would bring this node along. Move it out of the player.")
	return warnings


## Returns the node that stands for an entity, or null.
func node_of(entity: TickhallEntity) -> Node:
	if entity == null or not is_instance_valid(_nodes.get(entity.id)):
		return null
	return _nodes[entity.id]


static func _is_in_game() -> bool:
	return not Engine.is_editor_hint() and not TickhallRoom.is_server()


# With no room to show, a synced scene plays by itself.
func _meet_sync(sync: TickhallSync) -> void:
	var known: TickhallClient = client if client != null else _Lookup.client(self)
	if not level.is_empty() or (known != null and known.state != TickhallClient.State.OFFLINE):
		_copies.meet(sync)


func _start() -> void:
	if not is_inside_tree() or (_joiner == null and not _bind()):
		return
	_catch_up()
	client.scene_ready()
	await _joiner.start()


func _bind() -> bool:
	if client == null:
		client = _Lookup.needed_client(self)
	if client == null:
		return false
	_joiner = _Joiner.new(self)
	_joiner.switched.connect(_catch_up)
	_joiner.failed.connect(_on_join_failed)
	add_child(_joiner, false, INTERNAL_MODE_BACK)
	client.joined.connect(_copies.meet_all)
	client.entity_added.connect(_on_entity_added)
	client.entity_removed.connect(_on_entity_removed)
	client._connection.drawn.connect(_follow)
	return true


func _on_join_failed(result: TickhallResult) -> void:
	if join_failed.get_connections().is_empty():
		push_error('TickhallWorld could not join "%s". %s' % [level, result.message])
	join_failed.emit(result.code, result.message)


# Makes the nodes match the room.
func _catch_up() -> void:
	_find_spawned_player()
	if is_instance_valid(player) and player.is_inside_tree():
		_player_start = player.get(&"global_position")
	if not client._playing.is_shown():
		return
	for entity: TickhallEntity in client.entities.values():
		if _joiner.is_own_room():
			_on_entity_added(entity)
		else:
			_on_entity_removed(entity)


# A game that makes its player in a script has no node to assign in the editor. Otherwise it would have two players.
func _find_spawned_player() -> void:
	if not is_inside_tree() or not scenes.has(_Wire.PLAYER_KIND) or not _player_scene.is_empty() or is_instance_valid(player):
		return
	var found: Array[Node] = get_viewport().find_children("*", "", true, false).filter(_is_unclaimed_player)
	if found.size() == 1:
		player = found[0]


func _is_unclaimed_player(node: Node) -> bool:
	if not _is_of_player_scene(node) or node.owner != null or node.get_viewport() != get_viewport():
		return false
	if node.has_meta(_ENTITY_META) or node.is_queued_for_deletion() or _ScriptSurvey.knows_of_copies(node):
		return false
	var worlds: Array[Node] = get_tree().get_nodes_in_group(_Copies._Inert.WORLDS_GROUP)
	return not worlds.any(func(world: TickhallWorld) -> bool: return is_same(world.player, node))


func _keep_template() -> void:
	if not is_instance_valid(player):
		return
	_player_scene = player.scene_file_path
	if _original == null or not _original.is_of(player):
		_original = _Original.new(player)


func _on_player_assigned() -> void:
	_keep_template()
	_adopt_player.call_deferred()


func _adopt_player() -> void:
	if _joiner == null or not is_inside_tree():
		return
	if client.me != null and (not is_instance_valid(player) or node_of(client.me) != player):
		_on_entity_removed(client.me)
	_catch_up()
	for id: int in _puppets:
		if client.entities.has(id) and client.entities[id].kind == _Wire.PLAYER_KIND:
			_put_after_player(node_of(client.entities[id]))


# Many games respawn by freeing the player and making its scene again.
func _on_node_added(node: Node) -> void:
	if Engine.get_process_frames() == _entered_frame and not node.has_meta(_ENTITY_META) and _is_of_player_scene(node):
		# A deferred add_child comes after this world has started.
		_find_spawned_player.call_deferred()
	if not _player_scene.is_empty() and node.scene_file_path == _player_scene and not node.has_meta(_ENTITY_META):
		_succeed_player.call_deferred(node.get_instance_id())


func _is_of_player_scene(node: Node) -> bool:
	var scene: PackedScene = scenes.get(_Wire.PLAYER_KIND)
	return scene != null and not node.scene_file_path.is_empty() and node.scene_file_path == scene.resource_path


func _succeed_player(id: int) -> void:
	var successor: Node = instance_from_id(id)
	if successor != null and (not is_instance_valid(player) or player.is_queued_for_deletion()):
		player = successor


# It follows the client's frames and not its own, so the room goes on in a pause.
func _follow() -> void:
	if not is_inside_tree():
		return
	for puppet: _Puppet in _puppets.values():
		puppet.follow()


func _on_entity_added(entity: TickhallEntity) -> void:
	if _nodes.has(entity.id) or not is_inside_tree() or not _joiner.is_own_room():
		return
	if _Copies.is_synced(entity):
		_copies.show(entity)
		return
	if _PickupBinding.is_placed(entity) or (_claim.is_valid() and _claim.call(entity)):
		return
	var adopts: bool = entity.is_me and is_instance_valid(player)
	var node: Node = player if adopts else _make(entity.kind)
	if node == null:
		return
	if not _fits(node, entity):
		if not adopts:
			node.free()
		return
	_nodes[entity.id] = node
	if entity.kind == _Wire.PLAYER_KIND:
		_Original.give_look(node)
	_introduce(node, entity)
	if not adopts:
		_spawn(node, entity)
	if entity.is_me:
		_has_adopted = adopts
		_pilot = _Pilot.new(self, client, node, _player_start if adopts else null)
		add_child(_pilot)
	_announce(node, entity)


func _fits(node: Node, entity: TickhallEntity) -> bool:
	var fits: bool = node is Node2D if entity.position is Vector2 else node is Node3D
	if not fits:
		_name_once(entity.kind, "needs a root that is a Node2D in a 2D level, or a Node3D in a 3D one")
	return fits


func _announce(node: Node, entity: TickhallEntity) -> void:
	node_spawned.emit(node, entity)
	_copies.show_parts(entity.id)


func _make(kind: String) -> Node:
	if scenes.has(kind):
		return null if scenes[kind] == null else scenes[kind].instantiate()
	if kind != _Wire.PLAYER_KIND or _original == null:
		_name_once(kind, "has no scene, so it does not show. Add it to Scenes in the inspector")
		return null
	return _original.copy()


func _introduce(node: Node, entity: TickhallEntity) -> void:
	node.set_meta(_ENTITY_META, entity)
	_tell_scripts(node, entity)


func _tell_scripts(node: Node, entity: TickhallEntity) -> void:
	if node.get_script() != null:
		node.set(_RemoteCopy.AWARE, not entity.is_me)
		if node.get(&"entity") == null or node.get(&"entity") is TickhallEntity:
			node.set(&"entity", entity)
	for child: Node in node.get_children(true):
		# A part that has a TickhallSync is an entity of its own.
		if not child.is_in_group(_Copies._Listed.SYNCED_GROUP):
			_tell_scripts(child, entity)


func _parent_of_spawned() -> Node:
	if spawn_parent != null:
		return spawn_parent
	return player.get_parent() if is_instance_valid(player) else self


func _spawn(node: Node, entity: TickhallEntity) -> void:
	var parent: Node = _parent_of_spawned()
	node.name = "%s_%d" % [entity.kind.validate_node_name(), entity.id]
	if entity.is_me:
		parent.add_child(node, true)
		return
	var puppet: _Puppet = _Puppet.new(node, entity)
	puppet.place_under(parent)
	if entity.kind == _Wire.PLAYER_KIND:
		_RemoteCopy.add(node, parent, players_collide)
		_put_after_player(node)
	else:
		parent.add_child(node, true)
	puppet.follow()
	_puppets[entity.id] = puppet


# There it is drawn behind the same foreground as the player, and get_first_node_in_group() still finds the player.
func _put_after_player(copy: Node) -> void:
	if copy != null and is_instance_valid(player) and copy.get_parent() == player.get_parent():
		copy.get_parent().move_child(copy, player.get_index() + int(copy.get_index() > player.get_index()))


func _on_entity_removed(entity: TickhallEntity) -> void:
	var node: Node = node_of(entity)
	_nodes.erase(entity.id)
	_puppets.erase(entity.id)
	if entity.is_me and _pilot != null:
		remove_child(_pilot)
		_pilot.queue_free()
		_pilot = null
	if node != null and entity.is_me:
		_Original.give_look(node).entity = null
	if node != null:
		node_removed.emit(node, entity)
	if _copies.hide(entity, node) or node == null:
		return
	if not (entity.is_me and _has_adopted):
		node.queue_free()
	elif node != player:
		node.remove_meta(_ENTITY_META)


func _name_once(kind: String, fault: String) -> void:
	if not _kinds_named.has(kind):
		_kinds_named[kind] = true
		push_warning('%s: the kind "%s" %s.' % [get_path(), kind, fault])
