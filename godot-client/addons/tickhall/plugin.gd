@tool
extends EditorPlugin
## Adds the autoload, the project settings and the Tools menu entry.

const _ExportMenu := preload("export/menu.gd")
const _Settings := preload("settings.gd")

const _AUTOLOAD: String = "Tickhall"
const _EXPORT_ITEM: String = "Export Tickhall Levels"


func _enable_plugin() -> void:
	if not ProjectSettings.has_setting("autoload/" + _AUTOLOAD):
		add_autoload_singleton(_AUTOLOAD, "res://addons/tickhall/tickhall.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton(_AUTOLOAD)


func _enter_tree() -> void:
	_Settings.declare()
	add_tool_menu_item(_EXPORT_ITEM, func() -> void: _ExportMenu.new().run())


func _exit_tree() -> void:
	remove_tool_menu_item(_EXPORT_ITEM)
