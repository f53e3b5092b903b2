extends "stay.gd"
## Plays as two characters, and has the second one store something of each kind.


func play() -> void:
	must(await client.login("nia", PASSWORD))
	must(await client.join("town"))
	await leave()
	var id: int = must(await client.characters.create("Merlin"))["id"]
	must(await client.characters.choose(id))
	await enter_the_keep()
	await until(func() -> bool: return client.me.props.get("gold", 0) > 8)
	must(await client.request("stash"))
	await look_around()
	await leave()
