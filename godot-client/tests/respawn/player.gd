extends "res://tests/play/player.gd"
## A player of game.gd.

const Game := preload("game.gd")


## Starts the game afresh in a level, and returns once the hero stands.
func launch(level: String, kind: String, on_fall: String, depth: float) -> void:
	_client.leave()
	Game.kind = kind
	Game.on_fall = on_fall
	Game.depth = depth
	Game.loads = 0
	Game.falls = 0
	change_scene_to_packed(Game.packed(Game))
	await scene_changed
	await _client.join(level)
	await settle()


## Runs off the ledge, and returns the outcome once the hero stands again.
func fall() -> String:
	await run_off(1.0)
	return await settle()


## Runs off the ledge, and returns once the hero is so far down.
func run_off(depth: float) -> void:
	Game.runs = true
	while _place().y > -depth:
		await physics_frame
	Game.runs = false


func quit_in_mid_fall() -> void:
	await run_off(4.0)
	_client.leave()


## Waits until the hero stands on the ledge and the server has it there.
func settle() -> String:
	var still := 0
	while still < 20:
		var before := _place()
		await physics_frame
		still = still + 1 if absf(before.y) < 0.3 and before.distance_to(_place()) < 0.001 else 0
		if still == 20 and not await _does_server_agree():
			still = 0
	return "at %d, %d loads, %d falls" % [roundi(_place().x), Game.loads, Game.falls]


func teleport(right: float) -> String:
	_client.movement.teleport(Game.point(right, 0.0))
	return await settle()


func _does_server_agree() -> bool:
	var told: Variant = (await _client.request("where")).value
	var x: float = told
	return absf(x / (1.0 if Game.kind.ends_with("3D") else 32.0) - _place().x) < 0.1


func _place() -> Vector2:
	return Vector2.INF if current_scene == null else (current_scene as Game).place()
