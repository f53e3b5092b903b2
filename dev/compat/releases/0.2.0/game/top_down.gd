extends "scenario.gd"
## Uses each stock rule in the town, and then travels.


func play() -> void:
	await enter("town")
	await walk_to_wall(Vector2.RIGHT, 120.0)
	outcome("chat", await client.request("chat", {"text": "héllo 🎲", "channel": "nearby"}))
	note("heard", (await hear("chat"))["text"])
	outcome("a whisper", await client.request("chat", {"text": "psst", "channel": "whisper", "to": "nobody"}))
	outcome("a look", await client.request("look.set", {"hat": Color.RED}))
	outcome("a wave", await client.request("look.emit", {"name": "wave", "value": 2}))
	outcome("the door", await client.request("door.open", "Door"))
	var dummy: TickhallEntity
	for entity: TickhallEntity in client.entities.values():
		dummy = entity if entity.kind == "dummy" else dummy
	for ability: String in ["swing", "bolt", "curse"]:
		var health: int = dummy.props["health"]
		var now: float = client.clock.now()
		outcome(ability, await client.request("ability.use", {
			"ability": ability, "aim": dummy.position, "target": dummy.id, "shot": 7,
			"at": now, "view": client.render_time, "known": now,
		}))
		await until(func() -> bool: return dummy.props["health"] < health)
	note("the dummy's health", dummy.props["health"])
	await watch_show()
	note("properties", [client.me.props["gold"], client.me.props["key"], client.me.props["look.hat"]])
	client.send("travel", "meadow")
	await client.joined
	note("arrived in", client.level)
	await leave()
