extends SceneTree
## Loads the scripts and scenes that its arguments name. Whatever Godot logs fails the test.


func _initialize() -> void:
	var loaded := 0
	for path: String in OS.get_cmdline_user_args():
		var resource := load(path)
		if resource is PackedScene or (resource is GDScript and (resource as GDScript).can_instantiate()):
			loaded += 1
	print("loaded %d" % loaded)
	quit()
