extends "res://driven.gd"
## Tells what the scene vault.tscn is in this game, and the fingerprint that the game would compare.

const Fingerprint := preload("res://addons/tickhall/export/fingerprint.gd")


func run(_args: PackedStringArray) -> void:
	var packed: PackedScene = load("res://vault.tscn")
	var scene := packed.instantiate()
	emit("vault", {
		"classes": [scene.get_node("Vault") is Vault, scene.get_node("Inline") is TickhallRoom],
		"titles": [scene.get_node("Plain").get(&"title"), scene.get_node("Chief").get(&"title")],
		"fingerprint": Fingerprint.of(scene),
	})
	scene.free()
