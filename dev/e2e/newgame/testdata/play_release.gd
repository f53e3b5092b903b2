class_name Play
extends "res://play.gd"
## Plays as the main loop of an export, and says what kind of build that is.


func run(args: PackedStringArray) -> void:
	emit("build", {"release": OS.has_feature("template_release")})
	await super(args)
