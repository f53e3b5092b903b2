class_name TestMain
extends "res://tests/harness/driven.gd"
## Opens the game's main scene, and calls the methods of play.gd that the test names, until it sends an empty line.


func run(args: PackedStringArray) -> void:
	root.get_node("Tickhall").set(&"url", args[0])
	# It is loaded late, since only then may it name autoloads and the classes that use them.
	var script: GDScript = load("res://tests/play.gd")
	var play: Node = script.new()
	play.set(&"pictures_folder", args[1] if args.size() > 1 else "")
	root.add_child(play)
	var main_scene: String = ProjectSettings.get_setting("application/run/main_scene")
	change_scene_to_file(main_scene)
	await scene_changed
	var line := await read_line()
	while not line.is_empty():
		var words: Array = JSON.parse_string(line)
		var method: String = words.pop_front()
		emit("did " + method, {"value": await play.callv(method, words)})
		line = await read_line()
