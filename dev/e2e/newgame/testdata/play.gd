extends "res://driven.gd"
## Plays a new game as its first user would: presses "Play as guest", walks, and watches the other player.


func run(args: PackedStringArray) -> void:
	var client: TickhallClient = root.get_node("Tickhall")
	client.url = args[0]
	change_scene_to_file("res://main.tscn")
	await _until(func() -> bool: return current_scene != null and not _guest_button().disabled)
	if args.size() > 1:
		await screenshot(args[1] + "-login.png")
	_guest_button().pressed.emit()
	await _until(func() -> bool: return client.state == TickhallClient.State.PLAYING and not _bodies().is_empty())
	emit("playing")
	await _until(func() -> bool: return _bodies().size() == 2)
	var other: Node = _bodies().filter(func(body: Node) -> bool: return not body.is_multiplayer_authority())[0]
	var began := _x_of(other)
	var pace := 1.0 if other is Node3D else 50.0
	emit("met")
	if await read_line() == "walk":
		var own: Node = _bodies().filter(func(body: Node) -> bool: return body != other)[0]
		began = _x_of(own)
		# Away from the other, so that both names can be read in the picture.
		var action := "left" if began < _x_of(other) else "right"
		if not InputMap.has_action(action):
			action = "ui_" + action
		Input.action_press(action)
		await _until(func() -> bool: return absf(_x_of(own) - began) > 1.5 * pace)
		Input.action_release(action)
		await read_line()
		return
	await _until(func() -> bool: return absf(_x_of(other) - began) > pace)
	if args.size() > 1:
		await _take_pictures(client, args[1])
	emit("saw_walking")
	if await read_line() == "read the notice":
		var notice: Label = current_scene.get_node("Hud/Notice")
		await _until(notice.is_visible_in_tree)
		emit("notice", {"text": notice.text})


func _take_pictures(client: TickhallClient, prefix: String) -> void:
	await screenshot(prefix + ".png")
	current_scene.add_child(TickhallOverlay.new())
	var until := client.clock.now() + (12.0 if prefix.ends_with("top_down") else 1.0)
	await _until(func() -> bool: return client.clock.now() > until)
	await screenshot(prefix + "-overlay.png")
	emit("monitors", {"latency": Performance.get_custom_monitor("Tickhall/Latency (ms)")})


func _until(condition: Callable) -> void:
	while not condition.call():
		await process_frame


func _guest_button() -> Button:
	return current_scene.get_node("%Guest")


func _bodies() -> Array[Node]:
	return root.find_children("*", "CharacterBody2D", true, false) + root.find_children("*", "CharacterBody3D", true, false)


func _x_of(body: Node) -> float:
	return body.get_indexed("position:x")
