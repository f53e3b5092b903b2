extends "keepsakes.gd"
## What first_stay.gd leaves in a database through a room's script, and second_stay.gd finds there.


## The room's save may still be held by the server that ran when the database was copied.
func enter_the_keep() -> void:
	var result: TickhallResult = await client.join("keep", {"key": "Merlin"})
	while result.code == "save_busy":
		result = await client.join("keep", {"key": "Merlin"})
	must(result)


func look_around() -> void:
	var found: Dictionary = must(await client.request("look_around"))
	for where: String in found["kinds"]:
		note_kinds(where, found["kinds"][where])
	found.erase("kinds")
	for what: String in found:
		note(what, found[what])
