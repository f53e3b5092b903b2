@tool
extends EditorPlugin
## Ticks Tickhall under Project Settings > Plugins, saves and closes the editor.


func _enter_tree() -> void:
	if "tick" in OS.get_cmdline_user_args():
		_tick.call_deferred()


func _tick() -> void:
	await EditorInterface.get_resource_filesystem().sources_changed
	await get_tree().process_frame
	EditorInterface.set_plugin_enabled("tickhall", true)
	ProjectSettings.save()
	await get_tree().process_frame
	get_tree().quit()
