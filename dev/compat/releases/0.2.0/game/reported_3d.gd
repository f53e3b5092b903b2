extends "scenario.gd"
## Walks in the hall.


func play() -> void:
	await enter("hall")
	await stroll(Vector3(1, 1, 2), Vector3(3, 2, 1), Vector3(0, 1, 0))
	await watch_show()
	await leave()
