extends "res://tests/play/player.gd"
## A player whose game changes its scene, its player's node and its account.

const HERO := preload("scenes/hero.tscn")

var _shelved: Node


func world() -> TickhallWorld:
	return current_scene.get_node("TickhallWorld")


## Whether the world has bound the local player to the node of that name.
func plays_as(node_name: String) -> bool:
	var node: Node = world().node_of(_client.me)
	return node != null and node.name == node_name


func add_hero(node_name: String) -> Node:
	var hero: CharacterBody2D = HERO.instantiate()
	hero.name = node_name
	hero.collision_layer = 0
	hero.collision_mask = 0
	hero.position = _client.me.position
	current_scene.add_child(hero)
	return hero


## Keeps the present scene out of the tree, as a game that caches its levels does.
func shelve_and_open(path: String) -> void:
	_shelved = current_scene
	root.remove_child(_shelved)
	await open(path)


func unshelve() -> void:
	current_scene.free()
	root.add_child(_shelved)
	current_scene = _shelved


func join_during_login(username: String, password: String, level: String) -> TickhallResult:
	_client.call(&"login", username, password)
	return await _client.join(level)


## Opens a scene, and returns once its world has had time to ask for a room and get it.
func open_and_settle(path: String) -> void:
	await open(path)
	await process_frame
	await until("state == 2 and not _connection.is_asking")
