extends Node
## Logs in and joins for a [TickhallWorld] that names a level.

## The world now shows another room than before, or none.
signal switched
signal failed(result: TickhallResult)

const _Lookup := preload("../lookup.gd")
const _Nodes := preload("../export/nodes.gd")

var _world: TickhallWorld
var _client: TickhallClient


func _init(world: TickhallWorld) -> void:
	_world = world
	_client = world.client
	_client.account.logged_in.connect(join)
	_client.characters._selected.connect(join)
	_client.level_changed.connect(_on_level_changed)


## Joins, after a guest's login if the world asks for one.
func start() -> void:
	if _world.login_as_guest:
		await _client.account._wait_for_login()
	if _client.account.is_logged_in:
		await join()
	elif _world.login_as_guest:
		_check(await _client.login_as_guest())
	elif OS.is_debug_build() and not _world.level.is_empty() and not _is_login_coming():
		# It is no warning, since the game may have a login form of its own.
		print('%s waits for a login before it joins "%s". ' % [_world.name, _world.level]
				+ "Start from the login scene, call Tickhall.login_as_guest(), or turn on its Login as Guest.")


## Does nothing in a room that the game's code or the server chose, nor while the player is to choose a character.
func join() -> void:
	var level: String = _world.level
	if level.is_empty() or not is_inside_tree() or not _client.account.is_logged_in:
		return
	if get_tree().has_group(_Lookup.SELECTING_GROUP):
		return
	var is_idle: bool = _client.state == TickhallClient.State.OFFLINE and not _client._connection.is_asking
	if is_idle or _client._connection.world_level not in ["", level]:
		# The old room must let go of the player's node before the game moves it to the new level.
		switched.emit.call_deferred()
		_check(await _client._join({"level": level}, level))
	elif _is_in_chosen_room() and _client.level != level and _level_of_scene() == level:
		push_warning(
			'%s does not join "%s", since code or the server chose the room in "%s". ' % [_world.name, level, _client.level]
			+ 'To go there anyway, call Tickhall.join("%s").' % level
		)
	if is_inside_tree() and _client._connection.world_level == level and _is_in_another_level():
		push_warning(
			'%s joined "%s", whose walls are those of %s. ' % [_world.name, level, _client.scene]
			+ 'To play this scene, set its Level to "%s".' % _level_of_scene()
		)


## False between two levels, while the client is still in the room of the other one's world.
func is_own_room() -> bool:
	var chosen: String = _client._connection.world_level
	return chosen.is_empty() or (not _client._connection.is_asking and _world.level in ["", chosen])


func _is_in_chosen_room() -> bool:
	var is_staying: bool = _client.state == TickhallClient.State.PLAYING and not _client._connection.is_asking
	return is_staying and _client._connection.world_level.is_empty()


func _level_of_scene() -> String:
	return "" if _world.owner == null else _world.owner.scene_file_path.get_file().get_basename()


func _is_login_coming() -> bool:
	return _client.account._channel.is_busy() or not get_tree().root.find_children("*", "TickhallLogin", true, false).is_empty()


# A duplicated scene keeps the Level of its original. An inherited one may well share it.
func _is_in_another_level() -> bool:
	var root: Node = _world.owner
	if root == null or _client.scene.is_empty() or root.scene_file_path in ["", _client.scene]:
		return false
	if _Nodes.settings_node(root) == null:
		return false
	return (load(root.scene_file_path) as PackedScene).get_state().get_node_instance(0) == null


func _check(result: TickhallResult) -> void:
	if not result.ok and result.code != "cancelled":
		failed.emit(result)


func _on_level_changed(level: String, _scene: String) -> void:
	if is_inside_tree() and level == _world.level and level == _client._connection.world_level:
		_client.scene_ready()
