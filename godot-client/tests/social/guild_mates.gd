extends "res://tests/harness/driven.gd"
## Ada, Bo and Cy make a guild, and chat through their boxes. Bo has a gateway and a room of his own.
## The arguments are two gateways' URLs, and a folder for a picture.

var ada: Mate
var bo: Mate
var cy: Mate


class Mate:
	var client := TickhallClient.new()
	var box: TickhallChat = (load("res://addons/tickhall/ui/chat.tscn") as PackedScene).instantiate()

	func shown() -> String:
		return (box.get_node("%Lines") as RichTextLabel).get_parsed_text()


func run(args: PackedStringArray) -> void:
	ada = await _log_in("Ada", args[0], true)
	bo = await _log_in("Bo", args[1], true)
	cy = await _log_in("Cy", args[0], false)
	_must(await ada.client.join("lobby"))
	_must(await cy.client.join("lobby"))
	_must(await bo.client.join("lobby", {"private": true}))
	await _a_plain_box_stays_in_its_room()
	await _make_a_guild()
	await _chat()
	if args.size() > 2:
		await _picture(args[2])
	await _outlast_a_kill()
	await _report_and_block()
	await _read_another_characters_whispers()
	_must(await ada.client.logout())
	_expect([ada.client.guild.id, ada.shown()], [0, ""])


func _a_plain_box_stays_in_its_room() -> void:
	_expect((await cy.box.say("/w Bo hi")).code, "player_not_found")
	_expect((await cy.box.say("/g hi")).code, "bad_request")
	_expect(cy.client._pushes.is_wanted, false)


func _make_a_guild() -> void:
	var guild := ada.client.guild
	_must(await guild.create("Night Owls"))
	_expect([guild.name, guild.role, guild.capacity], ["Night Owls", "owner", 3])
	_must(await guild.invite("bo"))
	# Bo's game looks only now, so the invitation has waited.
	var invitation: Dictionary = await bo.client.guild.invited
	_expect(invitation, {"guild": guild.id, "name": "Night Owls", "from": "Ada"})
	_must(await bo.client.guild.accept(invitation))
	_expect((await bo.client.guild.set_role("Bo", "owner")).code, "role_too_low")
	_expect((await guild.leave()).code, "last_owner")

	guild.applied.connect(guild.invite)
	_expect((await cy.client.guild.search("owl")).value, [{"id": guild.id, "name": "Night Owls", "size": 2}])
	_must(await cy.client.guild.join("night owls"))
	await _until(func() -> bool: return bo.client.guild.members.size() == 3 and cy.client.guild.role == "member")
	_expect(bo.client.guild.members[2], {"character": cy.client.characters.current.id, "name": "Cy", "role": "member"})


func _chat() -> void:
	bo.client.party.invited.connect(bo.client.party.accept)
	_must(await ada.client.party.invite("Bo"))
	await _until(func() -> bool: return bo.client.party.id != 0)
	_must(await ada.client.party.refresh())
	_expect(ada.client.party.members.size(), 2)
	_must(await cy.box.say("Anyone seen the smith?"))
	await _says(cy, "/g Raid at [b]nine[/b]!", bo, "Cy (guild): Raid at [b]nine[/b]!")
	await _says(bo, "/p On my way to the cave", ada, "Bo (party): On my way to the cave")
	_must(await bo.box.say("/join Trade"))
	_must(await ada.client.channel("trade").join())
	await _says(bo, "/c trade Selling a rusty sword", ada, "Bo (trade): Selling a rusty sword")
	await _says(bo, "/w ada Can you lend me 5 gold?", ada, "Bo to Ada: Can you lend me 5 gold?")
	await _says(ada, "/r Not again", bo, "Ada to Bo: Not again")
	_expect(cy.shown().contains("Bo "), false)
	var history: Array[Dictionary] = (await bo.client.channel("guild").history()).value
	_expect([history.size(), history[0].to, typeof(history[0].sent_at), history[0].sent_at > 0], [1, "", TYPE_INT, true])

	var late: TickhallChat = (load("res://addons/tickhall/ui/chat.tscn") as PackedScene).instantiate()
	late.client = bo.client
	late.hide()
	root.add_child(late)
	await _until(func() -> bool: return (late.get_node("%Lines") as RichTextLabel).get_paragraph_count() == 5)
	late.free()


func _outlast_a_kill() -> void:
	var heard: Array[String] = []
	bo.client.channel("guild").received.connect(func(line: Dictionary) -> void: heard.append(line.text))
	emit("kill")
	var _killed := await read_line()
	_must(await cy.client.channel("guild").send("while Bo is cut off"))
	_must(await ada.client.guild.set_role("Bo", "officer"))
	emit("restart")
	var _restarted := await read_line()
	await _says(bo, "/g back", bo, "Bo (guild): back")
	await _until(func() -> bool: return bo.client.guild.role == "officer")
	_expect(heard, ["while Bo is cut off", "back"])


func _report_and_block() -> void:
	await _says(cy, "buy gold here", ada, "Cy: buy gold here")
	_must(await ada.box.say("/report cy spam in the room"))
	await _says(cy, "/g cheap gold", bo, "Cy (guild): cheap gold")
	_must(await bo.box.say("/report Cy spam in the guild"))
	_must(await bo.box.say("/block Cy"))
	await _says(cy, "/w Bo unheard", cy, "Cy to Bo: unheard")
	await _says(ada, "/g a later line", bo, "Ada (guild): a later line")
	_expect(bo.shown().contains("unheard"), false)

	emit("mute")
	var _muted := await read_line()
	while (await cy.box.say("more gold")).code != "muted":
		await create_timer(0.2).timeout
	var refused := await cy.box.say("/g more gold")
	while refused.code == "rate_limited":
		await create_timer(0.2).timeout
		refused = await cy.box.say("/g more gold")
	_expect([refused.code, refused.message], ["muted", "you are muted: Advertising"])


func _read_another_characters_whispers() -> void:
	var other: Dictionary = (await bo.client.characters.create("Bodil")).value
	await _says(ada, "/w Bodil for later", ada, "Ada to Bodil: for later")
	var other_id: int = other.id
	_must(await bo.client.characters.choose(other_id))
	await _until(func() -> bool: return bo.shown().contains("Ada to Bodil: for later") and bo.client.guild.id == 0)


func _picture(folder: String) -> void:
	RenderingServer.set_default_clear_color(Color("27354a"))
	ada.box.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT, Control.PRESET_MODE_MINSIZE, 12)
	ada.box.show()
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	root.size = Vector2i(440, 210)
	await _until(func() -> bool: return ada.shown().contains("Not again"))
	await screenshot(folder.path_join("chat.png"))


func _log_in(player_name: String, url: String, across_rooms: bool) -> Mate:
	var mate := Mate.new()
	mate.client.url = url
	mate.client.account.remember = false
	root.add_child(mate.client)
	mate.box.client = mate.client
	mate.box.across_rooms = across_rooms
	mate.box.hide()
	root.add_child(mate.box)
	_must(await mate.client.register(player_name, "correct horse battery"))
	return mate


func _says(sender: Mate, typed: String, reader: Mate, shown: String) -> void:
	var result := await sender.box.say(typed)
	while result.code == "rate_limited":
		await create_timer(0.2).timeout
		result = await sender.box.say(typed)
	_must(result)
	await _until(func() -> bool: return reader.shown().contains(shown))
	_expect(reader.shown().count(shown), 1)


func _until(condition: Callable) -> void:
	while not condition.call():
		await process_frame


func _must(result: TickhallResult) -> void:
	assert(result.ok, str(result))


func _expect(got: Variant, want: Variant) -> void:
	assert(got == want, "got %s, want %s" % [got, want])
