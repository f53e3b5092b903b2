extends "res://tests/harness/driven.gd"
## Ada, who has the ready panel and a gamepad, and Bo and Cy, whose games call the add-on.

const PATIENCE_MSEC := 60_000

var ada: TickhallClient
var bo: TickhallClient
var cy: TickhallClient
var panel: TickhallFriendsPanel
var pictures: String
var heard: Array[String] = []


func run(args: PackedStringArray) -> void:
	pictures = args[1]
	ada = await player(args[0], "Ada")
	bo = await player(args[0], "Bo")
	cy = await player(args[0], "Cy")
	must(await cy.join("lobby"))
	emit("unused")
	await read_line()
	await befriend()
	await form_a_party()
	await outlast_a_restart()
	await block_and_log_out()


func befriend() -> void:
	ada.friends.requested.connect(func(asker: String) -> void: heard.append("request " + asker))
	ada.party.invited.connect(func(invitation: Dictionary) -> void: heard.append("invitation " + str(invitation["from"])))
	panel = (load("res://addons/tickhall/ui/friends.tscn") as PackedScene).instantiate()
	panel.client = ada
	root.add_child(panel)
	await pad(JOY_BUTTON_DPAD_LEFT)
	await press("Add friend")
	await press("B")
	await press("X")
	await press("OK")
	await until("the error", func() -> bool: return '"Bx"' in (panel.get_node("%Status") as Label).text)
	await picture("typing")
	for key: String in ["<", "O", "OK"]:
		await press(key)
	await until("Bo's request", func() -> bool: return bo.friends.incoming.size() == 1)
	must(await bo.friends.add("ada"))
	must(await bo.friends.add("ada"))
	var listed := await bo.friends.list()
	expect(listed.value, [{"account": ada.account.id, "name": "Ada", "online": true, "character_name": "Ada", "level": "", "status": "", "can_join": false}])
	must(await cy.friends.add("Ada"))
	await press("Cy")
	await press("Accept")
	must(await cy.friends.set_status("[b]Looking for a healer[/b], and a very long way to say so"))
	await press("Cy\nLobby: [b]")
	assert(panel.find_children("*", "Label", true, false).any(func(label: Label) -> bool: return label.text == cy.friends.status), "the whole status shows")
	await picture("friend")
	must(await cy.friends.set_status("Looking for a healer"))
	await press("Join their room")
	await until("the panel to close in Cy's room", func() -> bool: return not panel.visible and ada.room.get("id") == cy.room["id"])
	panel.show()


func form_a_party() -> void:
	must(await bo.party.invite("Ada"))
	expect([bo.party.members.size(), bo.party.leader, bo.party.is_leader], [1, "Bo", true])
	await press("Bo\nInvites you")
	await press("Accept")
	must(await cy.party.enter(bo.party.code))
	await until("a party of three", func() -> bool: return ada.party.members.size() == 3)
	expect((await cy.party.join("lobby")).code, "not_leader")
	expect((await bo.party.join("lobby", {"capacity": 2})).ok, false)
	expect(bo.state, TickhallClient.State.OFFLINE)
	must(await bo.party.join("lobby", {"private": true}))
	await until("all to follow", func() -> bool: return ada.room.get("id") == bo.room["id"] and cy.room.get("id") == bo.room["id"])
	await picture("overview")
	panel.theme = Theme.new()
	panel.theme.default_font_size = 12
	var paper := StyleBoxFlat.new()
	paper.bg_color = Color("35503a")
	panel.theme.set_stylebox(&"panel", &"PanelContainer", paper)
	await picture("themed")
	cy.leave()
	must(await cy.party.follow())
	expect(cy.room["id"], bo.room["id"])


func outlast_a_restart() -> void:
	must(await ada.party.leave())
	for client: TickhallClient in [ada, bo, cy]:
		client.leave()
	emit("stop")
	await read_line()
	emit("start")
	must(await bo.party.invite("Ada"))
	await press("Bo\nInvites you")
	await press("Accept")
	await until("the party again", func() -> bool: return bo.party.members.size() == 3)
	expect(heard, ["request Cy", "invitation Bo", "invitation Bo"])


func block_and_log_out() -> void:
	for label: String in ["Cy\nOnline", "Block", "Block"]:
		await press(label)
	await until("the friendship to end", func() -> bool: return cy.friends.all.is_empty() and ada.party.id == 0)
	for label: String in ["More", "Set your status", "O", "Space", "K", "!"]:
		await press(label)
	await picture("status")
	await press("OK")
	await until("Ada's status", func() -> bool: return bo.friends.all[0]["status"] == "O k!")
	for label: String in ["More", "Blocked players", "Unblock Cy", "More", "Appear offline"]:
		await press(label)
	await until("Ada to hide", func() -> bool: return not bo.friends.all[0]["online"])
	expect((await ada.friends.list_blocked()).value, [])
	await until("the panel's first page", func() -> bool: return not panel._is_busy)
	await pad(JOY_BUTTON_B)
	expect(panel.visible, false)
	must(await bo.login("Cy", "correct horse"))
	expect([bo.friends.all, bo.party.id], [[], 0])
	await until("the other account's party", func() -> bool: return bo.party.id == cy.party.id)
	await until("Bo to be offline", func() -> bool: return not ada.friends.all[0]["online"])
	must(await bo.logout())
	expect((await bo.friends.list()).code, "not_logged_in")


func player(url: String, player_name: String) -> TickhallClient:
	var client := TickhallClient.new()
	root.add_child(client)
	client.url = url
	client.account.remember = false
	must(await client.register(player_name, "correct horse"))
	return client


## Steers to the button whose text starts so, and presses it.
func press(label: String) -> void:
	await until('the button "%s"' % label, func() -> bool: return not panel._is_busy and button(label) != null)
	await process_frame
	for step in 30:
		var focused := root.gui_get_focus_owner()
		if focused == button(label):
			await pad(JOY_BUTTON_A)
			return
		var way := button(label).get_global_rect().get_center() - focused.get_global_rect().get_center()
		if absf(way.y) > 4.0:
			await pad(JOY_BUTTON_DPAD_DOWN if way.y > 0.0 else JOY_BUTTON_DPAD_UP)
		else:
			await pad(JOY_BUTTON_DPAD_RIGHT if way.x > 0.0 else JOY_BUTTON_DPAD_LEFT)
	assert(false, "the gamepad cannot reach " + label)


func button(label: String) -> Button:
	for found: Button in panel.find_children("*", "Button", true, false):
		if found.is_visible_in_tree() and (found.text == label or "\n" in label and found.text.begins_with(label)):
			return found
	return null


func pad(index: JoyButton) -> void:
	for down: bool in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = index
		event.pressed = down
		Input.parse_input_event(event)
		await process_frame


func until(what: String, holds: Callable) -> void:
	var give_up := Time.get_ticks_msec() + PATIENCE_MSEC
	while not holds.call():
		assert(Time.get_ticks_msec() < give_up, "gave up waiting for " + what)
		await process_frame


func picture(title: String) -> void:
	if not pictures.is_empty():
		await screenshot(pictures.path_join("friends-%s.png" % title))


func must(result: TickhallResult) -> void:
	assert(result.ok, str(result))


func expect(got: Variant, want: Variant) -> void:
	assert(got == want, "got %s, want %s" % [got, want])
