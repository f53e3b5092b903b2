extends "res://tests/play/player.gd"
## A player of the RPG demo, who uses its keys, its caster and its chat box.

## The most projectiles that were drawn at once, and how many of the server's have come.
var most_fireballs := 0
var server_fireballs := 0
var played: Array


func run(args: PackedStringArray) -> void:
	# Drawing in software is slow, so it is done only for pictures.
	RenderingServer.render_loop_enabled = false
	process_frame.connect(_count_fireballs)
	(root.get_node("Tickhall") as TickhallClient).entity_added.connect(func(entity: TickhallEntity) -> void:
		server_fireballs += int(entity.kind == "fireball")
	)
	await super(args)


func node(path: String) -> Node:
	return current_scene.get_node(path)


func is_in(level: String) -> bool:
	return _client.level == level and _client.state == TickhallClient.State.PLAYING and current_scene != null \
			and current_scene.name.to_lower() == level and node_named(_client.me.name) != null


## Walks to a point, or until the level changes.
func walk_to(x: float, y: float) -> void:
	var level := _client.level
	while _client.state == TickhallClient.State.RECONNECTING or (is_in(level) and _steer(Vector2(x, y)) > 10.0):
		await physics_frame
	_press(Vector2.ZERO)


## Throws a fireball, and returns how many are drawn before anything can have come back.
func throw(x: float, y: float) -> int:
	_use.call("fireball", Vector2(x, y))
	return _fireballs()


func use(ability_name: String) -> TickhallResult:
	return await _caster().use(ability_name, Vector2.ZERO)


## Attacks the nearest slime and picks up what it drops, until the player has this much gold.
func hunt(gold: float) -> void:
	while _client.me.props["gold"] < gold:
		var coin := _nearest("coin")
		var goal := coin if coin.is_finite() else _nearest("slime")
		if goal.is_finite() and _steer(goal) < 150.0 and goal != coin:
			_use.call("fireball", goal)
			_use.call("swing", goal)
		await physics_frame
	_press(Vector2.ZERO)


## Presses Enter, types a line and presses Enter again.
func type(text: String) -> void:
	for code: int in [KEY_ENTER] + Array(text.to_utf32_buffer().to_int32_array()) + [KEY_ENTER]:
		var key := InputEventKey.new()
		key.pressed = true
		key.set(&"keycode" if code == KEY_ENTER else &"unicode", code)
		root.push_input(key)
		await process_frame


func photograph(path: String) -> void:
	var from := _client.clock.now()
	while _client.clock.now() < from + 0.2:
		await process_frame
	RenderingServer.render_loop_enabled = true
	# This very frame: by the next, a fireball would be gone.
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(path)
	RenderingServer.render_loop_enabled = false


func note_played(event_name: String, value: Variant) -> void:
	played = [event_name, value]


func chat() -> String:
	return (node("Hud/Chat/Lines") as RichTextLabel).get_parsed_text()


func _caster() -> TickhallCaster:
	return node("TickhallCaster")


func _use(ability_name: String, aim: Vector2) -> void:
	await _caster().use(ability_name, aim)


func _nearest(kind: String) -> Vector2:
	var here: Vector2 = _client.me.position
	var nearest := Vector2.INF
	for entity: TickhallEntity in _client.entities.values():
		var place: Vector2 = entity.position
		if entity.kind == kind and entity.props.get("health") != 0 and here.distance_to(place) < here.distance_to(nearest):
			nearest = place
	return nearest


func _steer(goal: Vector2) -> float:
	var way: Vector2 = goal - _client.me.position
	# Slowing down near the goal keeps a client with few frames from overshooting for ever.
	_press(way.normalized() * clampf(way.length() / 60.0, 0.4, 1.0))
	return way.length()


func _press(way: Vector2) -> void:
	var strengths: Dictionary[String, float] = {"walk_left": -way.x, "walk_right": way.x, "walk_up": -way.y, "walk_down": way.y}
	for action in strengths:
		if strengths[action] > 0.0:
			Input.action_press(action, strengths[action])
		else:
			Input.action_release(action)


func _fireballs() -> int:
	return 0 if current_scene == null else current_scene.find_children("?ireball*", "Node2D", true, false).size()


func _count_fireballs() -> void:
	most_fireballs = maxi(most_fireballs, _fireballs())
