extends "res://tests/harness/driven.gd"
## Plays each controller beside its original, with no room, and prints how far apart they ever were.

const Hands := preload("hands.gd")


func run(kinds: PackedStringArray) -> void:
	for kind in kinds:
		var scene: Node = load("res://levels/%s.tscn" % kind).instantiate()
		var other: Node = load("res://levels/original_%s.tscn" % kind).instantiate()
		var ported := scene.get_node("Player")
		var original := other.get_node("Player")
		other.remove_child(original)
		other.free()
		original.owner = null
		for node in original.find_children("*", "", true, false):
			node.owner = null
		for body: Node in [ported, original]:
			body.collision_layer = 2
		scene.add_child(original)
		root.add_child(scene)
		var hands := Hands.new()
		hands.body = ported
		hands.is_roaming = true
		scene.add_child(hands)
		var apart := 0.0
		for _frame in 240:
			await process_frame
			apart = maxf(apart, (ported.position - original.position).length())
		emit("played", {"kind": kind, "apart": apart, "travelled": hands.travelled})
		hands.hold([])
		scene.free()
		await process_frame
