extends "scenario.gd"
## Calls every operation on an account that needs no pushes.


func play() -> void:
	var account: TickhallAccount = client.account
	outcome("a guest", await client.login_as_guest())
	note("is a guest", account.is_guest)
	outcome("upgrade", await account.upgrade_guest("Zoë", PASSWORD))
	outcome("log out", await client.logout())
	outcome("a taken name", await client.register("ZOË", PASSWORD))
	outcome("a wrong password", await client.login("Zoë", "not the password"))
	outcome("log in", await client.login("zoë", PASSWORD))
	outcome("refresh", await client.resume())
	note("who", [account.id, account.username, account.is_guest, account.email])
	outcome("change the password", await account.change_password(PASSWORD, PASSWORD + "!"))
	outcome("set an address", await account.set_email("zoe@example.com", PASSWORD + "!"))
	outcome("confirm it", await account.confirm_email("WRONG"))
	outcome("ask for a reset", await account.request_reset("zoe@example.com"))
	outcome("reset", await account.reset_password("zoe@example.com", "WRONG", PASSWORD))
	note("exported", must(await account.export_data())["account"]["name"])
	note("rooms", must(await client.list_rooms("town")))
	outcome("an unknown level", await client.join("moon"))
	outcome("an unknown code", await client.join("", {"code": "AAAAAA"}))
	await _use_characters()
	outcome("a missing record", await client.records.read("signs/gate"))
	note("public records", must(await client.records.list("signs/"))["records"])
	note("an empty board", must(await client.leaderboard("kills").top(10)))
	note("a first rating", must(await client.matchmaking.rating("skill")))
	outcome("delete", await account.delete_account(PASSWORD + "!"))
	outcome("register", await client.register("ada", PASSWORD))
	outcome("log out everywhere", await client.logout(true))


func _use_characters() -> void:
	var id: int = must(await client.characters.create("Merlin"))["id"]
	outcome("a taken character's name", await client.characters.create("merlin"))
	must(await client.characters.choose(id))
	note("chosen", [client.characters.current["id"], client.characters.current["name"]])
	for character: Dictionary in must(await client.characters.list()):
		note("a character", [character["id"], character["name"], character["chosen"], character["level"], character["saved_at"]])
	outcome("delete a character", await client.characters.delete(id))
