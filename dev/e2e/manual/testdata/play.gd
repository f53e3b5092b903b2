extends "res://tests/play/player.gd"
## Plays a game that was made from a page, with its keys and buttons alone.


## Opens a scene, presses "Play as guest" whenever it is offered, and waits for play.
func start(scene: String) -> void:
	change_scene_to_file(scene)
	while _client.me == null or current_scene == null or not current_scene.has_node("TickhallWorld"):
		await process_frame
		var guest: Button = null if current_scene == null else current_scene.get_node_or_null("%Guest")
		if guest != null and guest.is_visible_in_tree() and not guest.disabled:
			guest.pressed.emit()


func meet() -> void:
	while other() == null:
		await process_frame


func is_playing() -> bool:
	return _client.state == TickhallClient.State.PLAYING


func node(path: String) -> Node:
	return current_scene.get_node(path)


## The node that stands for the other player, or null.
func other() -> Node:
	for entity: TickhallEntity in _client.entities.values():
		if entity.kind == "player" and not entity.is_me:
			return node_named(entity.name)
	return null


func walk_to(x: float, y: float) -> void:
	var way := Vector2.INF
	while way.length() > 8.0:
		way = Vector2(x, y) - _client.me.position
		# Slowing down near the goal keeps a client with few frames from overshooting for ever.
		_press(way.normalized() * clampf(way.length() / 100.0, 0.6, 1.0))
		await physics_frame
	_press(Vector2.ZERO)


func keep_jumping() -> void:
	Input.action_release("ui_accept")
	Input.action_press("ui_accept")
	create_timer(0.2).timeout.connect(keep_jumping)


## Emits the event "hidden" whenever a node is.
func watch(path: String) -> void:
	(node(path) as CanvasItem).hidden.connect(emit.bind("hidden"))


func _press(way: Vector2) -> void:
	var strengths: Dictionary[String, float] = {"ui_left": -way.x, "ui_right": way.x, "ui_up": -way.y, "ui_down": way.y}
	for action in strengths:
		if strengths[action] > 0.0:
			Input.action_press(action, strengths[action])
		else:
			Input.action_release(action)
