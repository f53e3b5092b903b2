extends SceneTree
## Plays the guide's level: holds Left until a wall stops the player.


func _initialize() -> void:
	await process_frame
	var client: TickhallClient = root.get_node("Tickhall")
	client.url = OS.get_cmdline_user_args()[0]
	var told := []
	client.level_differs.connect(told.append)
	var cave: Node = load("res://cave.tscn").instantiate()
	root.add_child(cave)
	await client.joined
	var player: Node2D = cave.get_node("Player")
	Input.action_press("ui_left")
	while player.position.x > 41.0:
		await physics_frame
	for _step in 30:
		await physics_frame
	print(JSON.stringify({"event": "stopped", "x": player.position.x, "y": player.position.y, "told": "".join(told)}))
	quit()
