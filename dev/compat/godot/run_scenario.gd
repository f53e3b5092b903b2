extends "res://tests/harness/driven.gd"
## Runs a scenario of a release's game on this project's add-on, and prints its notes.
## Arguments: the game's folder, the scenario and the URL. Two more bring back
## a remembered login: a folder to copy into user://, and the URL of that time.


func run(args: PackedStringArray) -> void:
	_mount(args[0])
	var scenario: Node = (load("res://game/%s.gd" % args[1]) as GDScript).new()
	var client: TickhallClient = scenario.get("client")
	if args.size() > 3:
		_copy(args[3], "user://")
		# The folder follows from the URL, and the old port may now be another program's.
		client.url = args[4]
		client.account.storage_folder = client.account._stored().path.get_base_dir()
	client.url = args[2]
	root.add_child(scenario)
	await scenario.call("play")
	emit("notes", {"lines": scenario.get("notes")})
	# The scenario may have ended inside a signal of its client, which must not be freed while it emits.
	await process_frame
	scenario.free()


# The game's levels name their scenes as res://game/NAME.tscn.
func _mount(folder: String) -> void:
	var packer := PCKPacker.new()
	packer.pck_start("user://game.pck")
	for file in DirAccess.get_files_at(folder):
		packer.add_file("res://game/" + file, folder.path_join(file))
	packer.flush()
	# The game is as it was released, whatever this project has come to warn of.
	ProjectSettings.set_setting("debug/gdscript/warnings/enable", false)
	ProjectSettings.settings_changed.emit()
	ProjectSettings.load_resource_pack("user://game.pck")


func _copy(from: String, to: String) -> void:
	DirAccess.make_dir_recursive_absolute(to)
	for file in DirAccess.get_files_at(from):
		DirAccess.copy_absolute(from.path_join(file), to.path_join(file))
	for folder in DirAccess.get_directories_at(from):
		_copy(from.path_join(folder), to.path_join(folder))
