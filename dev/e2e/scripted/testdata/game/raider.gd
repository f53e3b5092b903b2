extends SceneTree
## A player's game in the lair. Each line of the test names one of its methods, whose result it prints.

var _client: TickhallClient
var _reader := Thread.new()


func _initialize() -> void:
	await process_frame
	_client = root.get_node("Tickhall")
	_client.url = OS.get_cmdline_user_args()[0]
	_client.scene_mode = TickhallClient.SceneMode.CHANGE
	await _client.login_as_guest()
	while true:
		_reader.start(func() -> String: return OS.read_string_from_stdin(4096))
		while _reader.is_alive():
			await process_frame
		var order: PackedStringArray = _reader.wait_to_finish().strip_edges().split(" ", true, 1)
		var result: Dictionary = await callv(order[0], Array(order.slice(1)))
		print(JSON.stringify(result.merged({"event": order[0]})))


## Counts the frames of the boss's chase, and those in which it went on by a walk's worth.
func watch() -> Dictionary:
	await _client.join("lair")
	var boss: CharacterBody2D = current_scene.get_node("Enemies/Boss")
	await _until(func() -> bool: return boss.visible)
	var seen := {"frames": 0, "smooth": 0, "lowest": 0.0}
	while boss.rage == 0:
		var from := boss.global_position
		var since := _client.render_time
		await process_frame
		var seconds := _client.render_time - since
		var step := from.distance_to(boss.global_position)
		if seconds > 0.0 and boss.velocity != Vector2.ZERO:
			seen.frames += 1
			seen.smooth += int(step > 0.0 and step < 2.0 * boss.SPEED * seconds)
		seen.lowest = maxf(seen.lowest, boss.global_position.y)
	return seen


func describe() -> Dictionary:
	if _client.me == null:
		await _client.join("lair")
	var enemies := current_scene.get_node("Enemies")
	var boss: CharacterBody2D = enemies.get_node("Boss")
	await _until(func() -> bool:
		return boss.rage == 2 and boss.velocity == Vector2.ZERO and boss.get_node("Body").color == Color.RED and enemies.get_child_count() > 1)
	await _until(func() -> bool: return enemies.get_child(1).modulate == Color.GREEN)
	# After a late snapshot, the boss is still blending back to where it stopped.
	var settled := _client.render_time + 0.5
	await _until(func() -> bool: return _client.render_time > settled and enemies.get_child(1).modulate == Color.GREEN)
	var wounds := 0
	for hero in get_nodes_in_group("player"):
		wounds += hero.wounds
	return {
		"place": str(boss.global_position.round()), "title": boss.get_node("Title").text, "facing": boss.get_node("Body").scale.x,
		"health": boss.get_node("TickhallSync").health, "enemies": enemies.get_child_count(),
		"imp": str(enemies.get_child(1).global_position), "wounds": wounds,
	}


func photograph(path: String) -> Dictionary:
	await RenderingServer.frame_post_draw
	return {"error": root.get_texture().get_image().save_png(path)}


func slay() -> Dictionary:
	var boss: Node2D = current_scene.get_node("Enemies/Boss")
	var caster: TickhallCaster = current_scene.get_node("Caster")
	while boss.visible:
		await caster.use("fireball", boss.global_position)
		await process_frame
	while _gold() == 0:
		_client.move((_client.me.position as Vector2).direction_to(boss.global_position))
		await physics_frame
	_client.move(Vector2.ZERO)
	_client.send("exit")
	await _until(func() -> bool: return _client.level == "field" and _client.state == TickhallClient.State.PLAYING and _gold() > 0)
	var gold := _gold()
	_client.leave()
	return {"gold": gold}


func come_back() -> Dictionary:
	while not (await _client.join("lair")).ok:
		await process_frame
	var trophy := await _client.request("trophy")
	return {"gold": _gold(), "trophy": trophy.value}


func mourn() -> Dictionary:
	await _until(func() -> bool: return not current_scene.get_node("Enemies/Boss").visible)
	_client.leave()
	return {}


func _gold() -> int:
	return 0 if _client.me == null else _client.me.props.get("gold", 0)


func _until(condition: Callable) -> void:
	while not condition.call():
		await process_frame
