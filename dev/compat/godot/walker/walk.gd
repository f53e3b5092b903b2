extends "res://tests/harness/driven.gd"
## Walks to and fro beside another player, and counts the bytes that its look costs. Its argument is the URL.

var _bytes: Dictionary[String, int] = {"sent": 0, "passed_on": 0}
var _client: TickhallClient


func run(args: PackedStringArray) -> void:
	_client = root.get_node("Tickhall")
	_client.url = args[0]
	var world := TickhallWorld.new()
	world.player = preload("hero.tscn").instantiate()
	world.level = "lobby"
	world.login_as_guest = true
	world.node_spawned.connect(_on_spawned)
	var level := Node2D.new()
	level.add_child(world.player)
	level.add_child(world)
	root.add_child(level)
	await _until(func() -> bool: return _client.entities.size() == 2 and _told() == "default")
	for action: StringName in [&"ui_left", &"ui_right", &"ui_left", &"ui_right"]:
		Input.action_press(action)
		await _until(func() -> bool: return _told() == "run")
		Input.action_release(action)
		await _until(func() -> bool: return _told() == "default")
	emit("walked", {"replies": _client._playing.session().mailbox.received}.merged(_bytes))

	Input.action_press(&"ui_left")
	var other: TickhallEntity = _client.entities.values().filter(func(each: TickhallEntity) -> bool: return not each.is_me)[0]
	var sprite: AnimatedSprite2D = world.node_of(other).get_node("Sprite")
	var player: AnimationPlayer = world.node_of(other).get_node("Player")
	await _until(func() -> bool: return sprite.animation == &"run" and sprite.flip_h and sprite.frame == 1 and player.is_playing())
	emit("saw")
	await read_line()


func _on_spawned(_node: Node, entity: TickhallEntity) -> void:
	if entity.is_me:
		_client._playing.session().mailbox.posted.connect(func(record: PackedByteArray) -> void: _bytes["sent"] += record.size())
		entity.property_changed.connect(func(property: String, value: Variant) -> void:
			_bytes["passed_on"] += property.length() + var_to_bytes(value).size() if property.begins_with("look.") else 0
		)


func _told() -> String:
	return "" if _client.me == null else str(_client.me.props.get("look.Sprite:animation"))


func _until(condition: Callable) -> void:
	while not condition.call():
		await process_frame
