extends "scenario.gd"
## Runs and jumps on the cliffs.


func play() -> void:
	await enter("cliffs")
	await walk_to_wall(Vector2.RIGHT, 218.0, true)
	await watch_show()
	note("speed", client.movement.speed)
	await leave()
