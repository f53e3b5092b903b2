@tool
extends EditorPlugin
## Adds the autoload, the project settings, the Tools menu entry and the panel, and exports levels on save.

const _Dock := preload("editor/dock.gd")
const _ExportMenu := preload("export/menu.gd")
const _Settings := preload("settings.gd")

const _AUTOLOAD: String = "Tickhall"
const _EXPORT_ITEM: String = "Export Tickhall Levels"

var _dock: _Dock


func _enable_plugin() -> void:
	if not ProjectSettings.has_setting("autoload/" + _AUTOLOAD):
		add_autoload_singleton(_AUTOLOAD, "res://addons/tickhall/tickhall.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton(_AUTOLOAD)


func _enter_tree() -> void:
	_Settings.declare()
	add_tool_menu_item(_EXPORT_ITEM, func() -> void: _ExportMenu.new().run())
	_dock = _Dock.new()
	add_control_to_bottom_panel(_dock, "Tickhall")
	scene_saved.connect(_on_scene_saved)


func _exit_tree() -> void:
	remove_tool_menu_item(_EXPORT_ITEM)
	scene_saved.disconnect(_on_scene_saved)
	_dock.stop()
	remove_control_from_bottom_panel(_dock)
	_dock.free()


func _on_scene_saved(path: String) -> void:
	for line: String in _ExportMenu.describe(_ExportMenu.export_all(path)):
		_dock.say(line + "\n")
