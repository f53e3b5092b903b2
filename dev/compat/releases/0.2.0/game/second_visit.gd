extends "keepsakes.gd"
## Comes back with no password, and notes what first_visit.gd noted.


func play() -> void:
	must(await client.resume())
	must(await client.join())
	await note_player()
	client.leave()
	must(await client.login_as_guest())
	note("guest", client.account.username)
	note_kinds("the host's save", must(await (await host_ada()).load_save(2)))
