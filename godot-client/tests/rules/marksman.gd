extends "res://tests/harness/driven.gd"
## Shoots at the very point at which it draws a target, ten times a second, from several clients.
##
## Its argument is JSON: each squad's url and rewind, the clients in a squad, and when to stop:
## after so many seconds, and so many shots at an interpolated target that were answered inside the rewind limit.

var _plan: Dictionary
var _shooting := 0


func run(args: PackedStringArray) -> void:
	Engine.max_fps = 60
	_plan = JSON.parse_string(args[0])
	for squad: Dictionary in _plan["squads"]:
		for _each: int in _plan["clients"]:
			_shooting += 1
			_play.call(squad)
	while _shooting > 0:
		await process_frame


func _play(squad: Dictionary) -> void:
	var client := TickhallClient.new()
	client.url = squad["url"]
	client.account.remember = false
	client.request_timeout = 90.0
	root.add_child(client)
	var caster := TickhallCaster.new()
	caster.client = client
	client.add_child(caster)
	await client.register("Shooter%d" % _shooting, "correct horse battery")
	await client.join("cave", {"private": true, "settings": {"rewind": squad["rewind"]}})
	var target: TickhallEntity = null
	while target == null:
		await process_frame
		for entity: TickhallEntity in client.entities.values():
			if entity.kind == "target":
				target = entity
	var shots: Array[Dictionary] = []
	var until: float = client.clock.now() + _plan["seconds"]
	while client.clock.now() < until or shots.filter(_is_plain).size() < _plan["plain"]:
		await create_timer(0.1).timeout
		_shoot.call(caster, target, shots)
	# Requests are answered in order, so every shot has its answer by then.
	var verdicts: Array = (await client.request("verdicts")).value
	emit("shots", {"squad": squad["name"], "shots": shots, "verdicts": verdicts})
	_shooting -= 1


func _shoot(caster: TickhallCaster, target: TickhallEntity, shots: Array[Dictionary]) -> void:
	var view := caster.client._connection.seat.session.view
	var drawn := "interpolated"
	if view.timeline.is_extrapolating:
		drawn = "extrapolated"
	elif view.decoder.world.playhead.tick < target._trajectory._blend_until:
		drawn = "blending"
	var shot := {"drawn": drawn, "delay": caster.client.render_delay}
	shots.append(shot)
	var seen_at := caster.client.render_time
	if (await caster.use("snipe", target.position)).ok:
		shot.merge({"taken": true, "view": seen_at, "prompt": caster.client.clock.now() - seen_at < 0.55})


func _is_plain(shot: Dictionary) -> bool:
	return shot["drawn"] == "interpolated" and shot.get("prompt", false)
