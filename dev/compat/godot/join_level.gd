extends "res://tests/harness/driven.gd"
## Joins a level as a guest, and prints how that went. Arguments: the URL and the level.


func run(args: PackedStringArray) -> void:
	var client: TickhallClient = root.get_node("Tickhall")
	client.url = args[0]
	var result := await client.login_as_guest()
	if result.ok:
		result = await client.join(args[1])
	emit("joined", {"code": result.code, "message": result.message})
