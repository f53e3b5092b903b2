extends "scenario.gd"
## Two players use friends, a party, a guild, chat and matchmaking. Each step waits for
## the pushes of the one before, so that they come in the same order in every run.

var _bo: TickhallClient


func play() -> void:
	_bo = another_client()
	must(await client.register("ada", PASSWORD))
	must(await _bo.register("bo", PASSWORD))
	await _be_friends()
	await _form_a_party()
	await _found_a_guild()
	await _talk()
	await _find_a_match()


func _be_friends() -> void:
	must(await client.friends.list())
	must(await _bo.friends.list())
	must(await _bo.friends.set_status("Héllo"))
	must(await client.friends.add("bo"))
	await until(func() -> bool: return _bo.friends.incoming.size() == 1)
	must(await _bo.friends.add("ada"))
	await until(func() -> bool: return client.friends.all.size() == 1)
	must(await _bo.join("meadow"))
	await until(func() -> bool: return client.friends.all[0]["can_join"])
	for key: String in ["account", "name", "online", "character_name", "level", "status"]:
		note("the friend's " + key, client.friends.all[0][key])
	must(await client.friends.join("bo"))
	await until(func() -> bool: return _bo.friends.all[0]["can_join"])
	note("in one room", client.room["id"] == _bo.room["id"])
	must(await client.friends.remove("bo"))
	await until(func() -> bool: return _bo.friends.all.is_empty())
	client.leave()
	_bo.leave()
	must(await client.friends.block("bo"))
	note("blocked", must(await client.friends.list_blocked())[0]["name"])
	outcome("asking a blocked player", await client.friends.add("bo"))
	must(await client.friends.unblock("bo"))


func _form_a_party() -> void:
	must(await client.party.create())
	await _invite_to_the_party()
	must(await _bo.party.decline(_bo.party.invitations[0]))
	await _invite_to_the_party()
	must(await _bo.party.accept(_bo.party.invitations[0]))
	await until(func() -> bool: return client.party.members.size() == 2)
	must(await client.party.kick("bo"))
	await until(func() -> bool: return _bo.party.id == 0)
	must(await _bo.party.enter(client.party.code))
	must(await client.party.promote("bo"))
	await until(func() -> bool: return _bo.party.is_leader)
	note("the party", [client.party.id, client.party.leader, client.party.members.size()])
	outcome("a member leads", await client.party.join("meadow"))
	must(await _bo.party.join("meadow", {"key": "camp"}))
	await until(func() -> bool: return client.room.get("key") == "camp")
	client.leave()
	_bo.leave()
	must(await client.party.leave())


func _invite_to_the_party() -> void:
	must(await client.party.invite("bo"))
	await until(func() -> bool: return _bo.party.invitations.size() == 1)
	note("invited by", _bo.party.invitations[0]["from"])


func _found_a_guild() -> void:
	must(await client.guild.create("Night Owls"))
	await _invite_to_the_guild()
	must(await _bo.guild.decline(_bo.guild.invitations[0]))
	note("found", must(await _bo.guild.search("owl"))[0]["name"])
	must(await _bo.guild.join("Night Owls"))
	await until(func() -> bool: return client.guild.applicants.size() == 1)
	must(await client.guild.kick("bo"))
	await _invite_to_the_guild()
	must(await _bo.guild.accept(_bo.guild.invitations[0]))
	must(await client.guild.set_role("bo", "officer"))
	await until(func() -> bool: return _bo.guild.role == "officer")
	note("the guild", [_bo.guild.id, _bo.guild.name, _bo.guild.members.size()])
	outcome("an officer disbands", await _bo.guild.disband())
	must(await _bo.guild.leave())
	must(await client.guild.disband())


func _invite_to_the_guild() -> void:
	must(await client.guild.invite("bo"))
	await until(func() -> bool: return _bo.guild.invitations.size() == 1)


func _talk() -> void:
	var lines: Array[Dictionary] = []
	for channel_name: String in ["trade", "whisper"]:
		_bo.channel(channel_name).received.connect(func(line: Dictionary) -> void: lines.append(line))
	must(await client.channel("trade").join())
	must(await _bo.channel("trade").join())
	must(await client.channel("trade").send("héllo 🎲"))
	must(await client.channel("whisper").send("psst", "bo"))
	await until(func() -> bool: return lines.size() == 2)
	for line: Dictionary in lines:
		note("a line", [line["channel"], line["from"], line["character"], line["to"], line["text"]])
	note("the history", must(await _bo.channel("trade").history())[0]["text"])
	outcome("a report", await _bo.channel("trade").report(lines[0], "Spam"))
	must(await _bo.channel("trade").leave())


func _find_a_match() -> void:
	# A search in "marathon" never starts short, so it can be cancelled at leisure.
	client.find_match.call("marathon")
	await until(func() -> bool: return client.matchmaking.is_searching)
	outcome("cancel", await client.matchmaking.cancel())
	must(await client.find_match("duel", {"mode": "ranked"}))
	note("the match", [client.level, client.room["settings"], client.matchmaking.team, client.matchmaking.needs_ready])
	must(await client.matchmaking.ready_up())
	await until(func() -> bool: return client.matchmaking.has_match_started)
	await leave()
