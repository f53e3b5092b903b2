extends "res://tests/walker.gd"
## A player of the RPG, who has only its keys and its windows.

const _PASSWORD := "correct horse 42"

var _toasts: Array[String] = []


func _ready() -> void:
	get_tree().node_added.connect(func(node: Node) -> void:
		if node.get_parent() is Toasts:
			_toasts.append((node as Label).text))


func register(username: String) -> void:
	await press("Create account")
	await fill("Password again", _PASSWORD)
	await _submit_login(username, "Create account")


func log_in(username: String) -> void:
	await _submit_login(username, "Log in")


func make_character(character: String) -> void:
	await press("New character")
	await fill("Name", character)
	await press("Create")


## Presses a button of the add-on's lists, whose text goes on in a second line.
func pick(beginning: String) -> void:
	var button: Button = await until(_shown.bind("Button", func(found: Button) -> bool:
		return found.text.begins_with(beginning) and not found.disabled))
	button.pressed.emit()


func keep_progress(username: String) -> void:
	await tap("menu")
	await fill("Name", username)
	await fill("Password", _PASSWORD)
	await picture("rpg-menu")
	await press("Keep my progress")
	await read("Your progress is safe")
	await press("Resume")


## Walks to a spot, and presses the key that uses it.
func use(spot_name: String) -> void:
	await walk_to(spot_name)
	await tap("use")


## Waits for a toast that holds this text, which may have come earlier, and forgets it.
func hear(text: String) -> void:
	var holds := func(toast: String) -> bool: return text in toast
	await until(func() -> bool: return _toasts.any(holds))
	_toasts.remove_at(_toasts.find_custom(holds))


## Presses the button in a list's row.
func press_row(title: String, action: String) -> void:
	var button: Button = await until(_shown.bind("Button", func(found: Button) -> bool:
		var beside := found.get_node_or_null("../Text/Title") as Label
		return beside != null and beside.text.begins_with(title) and found.text == action))
	button.pressed.emit()


func set_amount(amount: float) -> void:
	var field: SpinBox = await until(_shown.bind("SpinBox", func(_found: SpinBox) -> bool: return true))
	field.value = amount


func type_and_confirm(text: String) -> void:
	var field: LineEdit = await until(_shown.bind("LineEdit", func(found: LineEdit) -> bool: return found.name == &"Entry" and found.owner is TickhallFriendsPanel))
	field.text = text
	await press("OK")


func chat(text: String) -> void:
	var field: LineEdit = get_tree().current_scene.get_node("Hud/Chat/%Entry")
	field.text = text
	field.text_submitted.emit(text)


func read_chat(text: String) -> void:
	var lines: RichTextLabel = get_tree().current_scene.get_node("Hud/Chat/%Lines")
	await until(func() -> bool: return text in lines.get_parsed_text())


## Waits until one of the player's properties has a value. One that starts with "bag/" is the count of an item.
func expect(property: String, value: Variant) -> void:
	await until(func() -> bool: return my(property) == value)


func my(property: String) -> Variant:
	var bag: Dictionary = Tickhall.me.props.get("bag", {})
	return bag.get(property.trim_prefix("bag/"), 0) if property.begins_with("bag/") else Tickhall.me.props.get(property)


## Waits until the copy of another player has a label with this text.
func see_on(player_name: String, text: String) -> void:
	await until(_shown.bind("Label", func(found: Label) -> bool:
		var beside := found.get_node_or_null("../Name") as Label
		return found.text == text and beside != null and beside.text == player_name))


## Waits until the leaderboard lists a player. A score may reach it after it was opened.
func see_rank(player_name: String) -> void:
	var panel: TickhallLeaderboardPanel = get_tree().current_scene.get_node("Hud/Windows/Leaderboard")
	while _shown("Label", func(found: Label) -> bool: return found.text == player_name and panel.is_ancestor_of(found)) == null:
		await panel.refresh()
		await get_tree().process_frame


## Holds an action for a third of a second, and returns how far that took the hero.
func stride(action: String) -> float:
	var start := hero().global_position
	Input.action_press(action)
	for _frame in 20:
		await get_tree().physics_frame
	Input.action_release(action)
	await until(func() -> bool: return hero().velocity.is_zero_approx())
	return hero().global_position.distance_to(start)


func place() -> Array[float]:
	return [hero().global_position.x, hero().global_position.y]


## Waits until the server shows another player at a place.
func see_at(player_name: String, x: float, y: float) -> void:
	await until(func() -> bool: return Tickhall.entities.values().any(func(entity: TickhallEntity) -> bool:
		var at: Vector2 = entity.position
		return entity.name == player_name and at.distance_to(Vector2(x, y)) < 20.0))


## Fights the monsters of a kind, until the quest is done.
func hunt(kind: String, lair_x: float, lair_y: float) -> void:
	var has_picture := false
	while my("goal") != "Return to the elder":
		var prey := _nearest(kind)
		if not has_picture and prey != null and _is_winding_up(prey):
			has_picture = true
			await picture("rpg-king")
		var goal := Vector2(lair_x, lair_y) if prey == null else prey.global_position
		var is_close := prey != null and hero().global_position.distance_to(goal) < prey.bite_range + 36.0
		if not is_close:
			Input.action_release("swing")
			await step_toward(goal)
			continue
		# A slight push turns the hero, and keeps them from running through the monster.
		hold(hero().global_position.direction_to(goal) * 0.3)
		Input.action_press("swing")
		await get_tree().process_frame
	Input.action_release("swing")
	hold(Vector2.ZERO)


## Walks until the king is in view, and returns the share of its health that it has.
func look_at_king() -> float:
	while _nearest("king") == null:
		await step_toward(Vector2(900, 480))
	hold(Vector2.ZERO)
	return float(_nearest("king").sync.health) / _nearest("king").sync.max_health


func account() -> int:
	return Tickhall.account.id


## Asks for a farm that the signpost does not offer, as a changed game could, and returns the code of the refusal.
func trespass(owner_account: float) -> String:
	return (await Tickhall.join("farm", {"key": int(owner_account)})).code


## Sends a request that no window offers here, and returns the code of the refusal.
func cheat(request: String, value: Variant) -> String:
	return (await Tickhall.request(request, value)).code


func _submit_login(username: String, button: String) -> void:
	await fill("Name", username)
	await fill("Password", _PASSWORD)
	await press(button)


func _is_winding_up(monster: Monster) -> bool:
	var filled: float = monster.get_node("SlamRing").get(&"_filled") if monster.has_node("SlamRing") else 1.0
	return filled > 0.2 and filled < 1.0


func _nearest(kind: String) -> Monster:
	var nearest: Monster = null
	var here := hero().global_position
	for node in get_tree().current_scene.find_children("*", "CharacterBody2D", true, false):
		var monster := node as Monster
		if monster == null or monster.kind != kind or not monster.visible or monster.sync.health == 0:
			continue
		if nearest == null or here.distance_to(monster.global_position) < here.distance_to(nearest.global_position):
			nearest = monster
	return nearest
