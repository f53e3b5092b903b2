extends "res://tests/harness/driven.gd"
## Plays one of two friends, from their meeting to after a match. It uses the lobby only with a gamepad.

const LOBBY := "res://addons/tickhall/ui/lobby.tscn"

var client: TickhallClient
var endings: Array[String] = []
var pictures: String


func run(args: PackedStringArray) -> void:
	client = root.get_node("Tickhall")
	client.url = args[0]
	pictures = args[2]
	var is_leader := args[1] == "leader"
	client.matchmaking.search_ended.connect(func(result: TickhallResult) -> void: endings.append(result.code))
	must(await client.login_as_guest())
	must(await client.join(args[3]))
	client.scene_mode = TickhallClient.SceneMode.CHANGE
	emit("here", {"name": client.me.name})
	await meet(await read_line(), is_leader)

	var lobby: TickhallLobby = (load(LOBBY) as PackedScene).instantiate()
	lobby.level = "arena"
	lobby.properties = {"mode": "ranked"}
	root.add_child(lobby)
	current_scene = lobby
	await shoot("idle")
	await search(is_leader)
	await until(func() -> bool: return endings.size() == 2)
	emit("matched", {"endings": endings, "team": client.matchmaking.team, "teams": client.matchmaking.teams, "room": client.room.id})
	await read_line()
	await shoot("arriving")
	(current_scene.get_node("Hud/Lobby") as Control).theme = load("res://demo/lobby/theme.tres")
	await shoot("themed")
	await press(JOY_BUTTON_A)
	await until(func() -> bool: return not client.matchmaking.needs_ready)
	await shoot("ready")
	emit("ready")
	await until(func() -> bool: return client.matchmaking.has_match_started)
	var facts := {"lobby_shows": (current_scene.get_node("Hud/Lobby/Panel") as Control).visible, "property": client.me.props.team}
	if is_leader:
		facts.stumble = (await client.request("win_and_stumble")).code
		facts.won = must(await client.request("win"))
	while must(await client.matchmaking.rating("arena")) == 1500.0:
		await process_frame
	facts.rating = must(await client.matchmaking.rating("arena"))
	emit("played", facts)
	await read_line()
	if is_leader:
		must(await client.party.join("lobby"))
	await until(func() -> bool: return client.level == "lobby" and client.state == TickhallClient.State.PLAYING)
	emit("back", {"members": client.party.members.size(), "room": client.room.id, "team": client.matchmaking.team})
	await read_line()
	if is_leader:
		# A game that closes in a queue must leak nothing.
		client.find_match.call("arena")
		await until(func() -> bool: return client.matchmaking.is_searching and not client.account._channel.is_busy())
		leave_a_reply_unread()


# As when the last frame brings news of the search.
func leave_a_reply_unread() -> void:
	client._pushes.pushed.emit("search.changed", {})
	while null in client.account._channel._replies.values():
		client.account._channel.poll()


func meet(other: String, is_leader: bool) -> void:
	must(await client.friends.add(other))
	if is_leader:
		while must(await client.friends.list()) == []:
			await process_frame
		must(await client.party.invite(other))
	else:
		await until(func() -> bool: return not client.party.invitations.is_empty())
		must(await client.party.accept(client.party.invitations[0]))
	await until(func() -> bool: return client.party.members.size() == 2)


# The leader searches, the other cancels, and the leader searches again.
func search(is_leader: bool) -> void:
	if is_leader:
		await press(JOY_BUTTON_A)
		await until(func() -> bool: return not endings.is_empty())
		await press(JOY_BUTTON_A)
	else:
		await until(func() -> bool: return client.matchmaking.is_searching)
		await press(JOY_BUTTON_B)
	await until(func() -> bool: return not endings.is_empty() and client.matchmaking.is_searching)
	await shoot("searching")
	emit("searching", {"refusal": (await client.find_match("lobby")).code})


func press(button: JoyButton) -> void:
	for is_pressed: bool in [true, false]:
		await process_frame
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = is_pressed
		root.push_input(event)


func shoot(picture: String) -> void:
	if pictures != "-":
		await create_timer(0.3).timeout
		await screenshot(pictures.path_join(picture + ".png"))


func until(condition: Callable) -> void:
	while not condition.call():
		await process_frame


func must(result: TickhallResult) -> Variant:
	assert(result.ok, str(result))
	return result.value
