extends "res://tests/harness/driven.gd"
## A hero who is down when the king falls.


func run(_args: PackedStringArray) -> void:
	var room := TickhallTestRoom.new("res://dungeon.tscn")
	var ada := room.join("ada")
	var king: Monster = room.level.get_node("King")
	var reward := king.gold
	var had := ada.stat("gold")
	await room.tick()
	(ada.body as Node2D).global_position = king.global_position
	ada.hurt(ada.health)
	king.sync.health = 0
	await room.tick(20)
	var while_down := ada.stat("gold") - had
	ada.revive()
	await room.tick(20)
	emit("played", {"seen": [while_down, ada.stat("gold") - had], "wanted": [0, reward]})
	room.close()
