extends "keepsakes.gd"
## Leaves a guest, a remembered login and two saves behind.


func play() -> void:
	must(await client.login_as_guest())
	note("guest", client.account.username)
	must(await client.register("Zoë", PASSWORD))
	must(await client.join("town"))
	await walk_to_wall(Vector2.RIGHT, 120.0)
	must(await client.request("door.open", "Door"))
	must(await cast_meteor())
	client.send("keep", every_kind())
	await hear("kept")
	await until(func() -> bool: return client.me.props["health"] < 100 and client.me.props["key"] == 0)
	await note_player()
	await leave()
	var host: TickhallHost = await host_ada()
	must(await host.store_save(2, every_kind()))
	note_kinds("the host's save", must(await host.load_save(2)))
