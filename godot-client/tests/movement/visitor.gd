extends "res://tests/harness/driven.gd"
## Plays a level against a real server. Its arguments are the gateway's URL and the level.
##
## With no more, it only times the join. Otherwise it opens the demo scene and follows the third,
## such as "ui_right:2,ui_accept+ui_left:0.5": actions, and the seconds of physics to hold them for.
## A fourth is the path of a screenshot, taken once a second player has come.


func run(args: PackedStringArray) -> void:
	Engine.max_fps = 60
	var client: TickhallClient = root.get_node("Tickhall")
	client.url = args[0]
	if args.size() == 2:
		assert((await client.login_as_guest()).ok)
		var began := Time.get_ticks_usec()
		var joined := await client.join(args[1])
		assert(joined.ok and client.movement.has_position, joined.message)
		emit("joined", {"seconds": (Time.get_ticks_usec() - began) / 1e6})
		return
	change_scene_to_file("res://demo/movement/%s.tscn" % args[1])
	await client.joined
	var spawn := _vector(client.movement.position)
	await _follow(args[2])
	if args.size() > 3:
		while client.entities.size() < 2:
			await process_frame
		await screenshot(args[3])
	while true:
		var at := _vector(current_scene.get_node("Player").get(&"global_position"))
		emit("standing", {"x": at.x, "y": at.y, "z": at.z})
		await create_timer(0.1).timeout
		# On a machine that stalls, the server may have dropped the whole walk as too late.
		if at.distance_to(spawn) < 1.0:
			await _follow(args[2])


func _follow(route: String) -> void:
	for hold: String in route.split(","):
		var actions := hold.get_slice(":", 0).split("+", false)
		for action: String in actions:
			Input.action_press(action)
		await create_timer(hold.get_slice(":", 1).to_float(), true, true).timeout
		for action: String in actions:
			Input.action_release(action)


func _vector(at: Variant) -> Vector3:
	if at is Vector3:
		return at
	var flat: Vector2 = at
	return Vector3(flat.x, flat.y, 0.0)
