extends "res://tests/harness/driven.gd"
## Joins a real server as a game does, plays at random for some seconds, and prints the corrections.

const Hands := preload("hands.gd")


func run(args: PackedStringArray) -> void:
	var client: TickhallClient = root.get_node("Tickhall")
	client.url = args[0].replace("http:", "ws:")
	var scene: Node = load("res://levels/%s.tscn" % args[1]).instantiate()
	var world: TickhallWorld = scene.get_node("World")
	world.level = args[1]
	world.login_as_guest = true
	world.join_failed.connect(func(_code: String, message: String) -> void: assert(false, message))
	scene.add_child(TickhallOverlay.new())
	root.add_child(scene)
	current_scene = scene
	while client.movement == null or not client.movement.has_position:
		await process_frame
	var corrections := []
	client.movement._prediction.mispredicted.connect(func(error: float, cause: String) -> void: corrections.append({"error": error, "cause": cause}))
	var hands := Hands.new()
	hands.body = world.player
	hands.is_roaming = true
	scene.add_child(hands)
	await create_timer(args[2].to_float()).timeout
	if args.size() > 3:
		hands.is_roaming = false
		hands.hold(["left"])
		world.player.get_node("Camera").zoom = Vector2(3, 3)
		scene.get_node("Tiles").modulate = Color(0.15, 0.2, 0.3)
		await client.request("set", {"speed": 120.0})
		await create_timer(0.7).timeout
		await screenshot(args[3])
	hands.is_roaming = false
	hands.hold([])
	emit("played", {
		"corrections": corrections, "hands": {"presses": hands.presses, "late": hands.late_presses, "travelled": hands.travelled},
		"entities": client.entities.size(),
	})
	await client.leave()
