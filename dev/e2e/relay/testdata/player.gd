extends SceneTree
## Plays the example: presses a button of its menu, and runs for the coin until it has one.

const Runner := preload("res://runner.gd")


func _initialize() -> void:
	await process_frame
	var args := OS.get_cmdline_user_args()
	var client: TickhallClient = root.get_node("Tickhall")
	client.url = args[0]
	var scene: PackedScene = load("res://menu.tscn")
	var menu := scene.instantiate()
	root.add_child(menu)
	menu.get_node("%Code").set("text", args[2])
	menu.get_node("%Choices/" + args[1]).emit_signal("pressed")
	var me: Runner
	while me == null:
		await process_frame
		me = root.get_node_or_null("Arena/Runners/%d" % get_multiplayer().get_unique_id())
	print(JSON.stringify({"event": "spawned", "code": client.room.code, "coins": me.coins}))
	var coin: Node2D = root.get_node("Arena/Coin")
	while me.coins == 0:
		me.steer.rpc_id(1, (coin.position - me.position) / 100.0)
		await process_frame
	me.steer.rpc_id(1, Vector2.ZERO)
	if args.size() > 3:
		me.cheer.rpc()
		await process_frame
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(args[3])
	print(JSON.stringify({"event": "scored", "runners": me.get_parent().get_child_count()}))
