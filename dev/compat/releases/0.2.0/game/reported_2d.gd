extends "scenario.gd"
## Walks in the meadow, where the recorder cuts the link once.


func play() -> void:
	await enter("meadow")
	await stroll(Vector2(10, 20), Vector2(60, -10), 1.0)
	note("after the cut", must(await client.request("echo", "cut the link")))
	await watch_show()
	await leave()
