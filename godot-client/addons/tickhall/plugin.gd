@tool
extends EditorPlugin
## Adds the autoload and the editor's tools.
##
## An engine that is too old must still get as far as the message below, so this script
## preloads nothing, and uses nothing that Godot 4.0 lacks.

const _AUTOLOAD: String = "Tickhall"
const _OLDEST_GODOT: int = 0x040400

var _tools: Node


func _enable_plugin() -> void:
	if _tools != null and not ProjectSettings.has_setting("autoload/" + _AUTOLOAD):
		add_autoload_singleton(_AUTOLOAD, "res://addons/tickhall/tickhall.gd")


func _disable_plugin() -> void:
	if ProjectSettings.has_setting("autoload/" + _AUTOLOAD):
		remove_autoload_singleton(_AUTOLOAD)


func _enter_tree() -> void:
	var engine: Dictionary = Engine.get_version_info()
	if engine["hex"] < _OLDEST_GODOT:
		push_error("Godot %s is too old for Tickhall. Open the project in Godot 4.4 or later." % engine["string"])
		return
	var tools: GDScript = load("res://addons/tickhall/editor/tools.gd")
	_tools = tools.new(self)
	add_child(_tools)


# The editor saves the open scenes and then calls this, before it runs the game.
func _build() -> bool:
	if _tools != null:
		_tools.call("export_saved")
	return true


func _exit_tree() -> void:
	if _tools != null:
		_tools.queue_free()
		_tools = null
