extends "scenario.gd"
## Plays the keep, whose rules and movement the server runs in Godot.


func play() -> void:
	must(await client.login_as_guest())
	var keep: Node = (load("res://game/keep.tscn") as PackedScene).instantiate()
	var world: TickhallWorld = keep.get_node("World")
	world.client = client
	add_child(keep)
	must(await client.join("keep"))
	note("on the server", [await hear("loaded"), TickhallRoom.is_server()])
	await _walk_and_shoot(keep.get_node("Hero") as Node3D, keep.get_node("Guard/Sync") as TickhallSync)
	note("described", must(await client.request("describe")))
	outcome("too dear", await client.request("buy", ["crown", 99]))
	outcome("a wrong type", await client.request("buy", [1, 1]))
	outcome("a script error", await client.request("blunder"))
	note("the bag", must(await client.request("buy", ["potion", 5])))
	must(await client.request("chat", {"text": "héllo", "channel": "nearby"}))
	note("heard", (await hear("chat"))["text"])
	await _meet_a_golem(world)
	must(await client.request("work_the_level"))
	await until(func() -> bool: return not keep.get_node("Gate").get(&"solid") and not keep.get_node("Door").get(&"solid"))
	for property: String in ["title", "hint", "gold", "health"]:
		note(property, client.me.props[property])
	await leave()
	keep.free()


func _walk_and_shoot(hero: Node3D, guard: TickhallSync) -> void:
	(hero.get_node("Sync") as TickhallSync).played.connect(func(event_name: String, value: Variant) -> void: note(event_name, value))
	await until(func() -> bool: return guard.entity != null and hero.get(&"speed") == 4.0)
	Input.action_press("ui_right")
	Input.action_press("ui_accept")
	for _step: int in 60:
		await get_tree().physics_frame
	await until(func() -> bool: return hero.position.x > 2.9 and guard.health < 50)
	Input.action_release("ui_right")
	Input.action_release("ui_accept")
	note("the hero is at", hero.position.round())
	note("the guard's health", guard.health)


func _meet_a_golem(world: TickhallWorld) -> void:
	var made: Array[Node] = []
	world.node_spawned.connect(func(node: Node, _entity: TickhallEntity) -> void: made.append(node))
	must(await client.request("summon"))
	await until(func() -> bool: return not made.is_empty() and made[0].get(&"rage") == 3)
	note("the golem", [made[0].scene_file_path, made[0].get(&"secret"), made[0].get(&"position")])
	note("its health", must(await client.request("slay")))
	note("slain", await hear("slain"))
	await until(func() -> bool: return not is_instance_valid(made[0]) and client.me.props["health"] < 100)
