extends "stay.gd"
## Notes what first_stay.gd noted, and takes the deliveries that waited.


func play() -> void:
	must(await client.login("nia", PASSWORD))
	await enter_the_keep()
	await hear("loaded")
	must(await client.request("open_the_post"))
	note_kinds("a delivery", (await hear("from Merlin"))[1]["kinds"])
	if await hear("from ") != ["", {"prize": 9007199254740993}]:
		push_error("The prize is not as it was sent.")
	await look_around()
