@tool
extends Node
## What the plugin adds to the editor: the project settings, the panel, the export of levels
## from the Tools menu and on save, a check of the game's own export, and the stubs in it.

const _Dock := preload("dock.gd")
const _ExportCheck := preload("export_check.gd")
const _ExportMenu := preload("../export/menu.gd")
const _RoomSessions := preload("room_sessions.gd")
const _RuleStubs := preload("rule_stubs.gd")
const _Settings := preload("../settings.gd")

const _EXPORT_ITEM: String = "Export Tickhall Levels"
const _RESOURCES: PackedStringArray = ["tres", "res"]

var _plugin: EditorPlugin
var _dock: _Dock = _Dock.new()
var _export_check: _ExportCheck = _ExportCheck.new()
var _rule_stubs: _RuleStubs = _RuleStubs.new()
var _room_sessions: _RoomSessions = _RoomSessions.new()


func _init(plugin: EditorPlugin) -> void:
	_plugin = plugin


func _enter_tree() -> void:
	_Settings.declare()
	_plugin.add_tool_menu_item(_EXPORT_ITEM, func() -> void: _ExportMenu.new().run())
	_plugin.add_control_to_bottom_panel(_dock, "Tickhall")
	_plugin.add_export_plugin(_export_check)
	_plugin.add_export_plugin(_rule_stubs)
	_plugin.add_debugger_plugin(_room_sessions)
	_plugin.scene_saved.connect(_on_scene_saved)
	_plugin.resource_saved.connect(_on_resource_saved)


func _exit_tree() -> void:
	_plugin.remove_tool_menu_item(_EXPORT_ITEM)
	_plugin.remove_export_plugin(_export_check)
	_plugin.remove_export_plugin(_rule_stubs)
	_plugin.remove_debugger_plugin(_room_sessions)
	_dock.stop()
	_plugin.remove_control_from_bottom_panel(_dock)
	_dock.free()


func _on_scene_saved(path: String) -> void:
	# A file's time may lag a little behind the clock.
	var began: int = int(Time.get_unix_time_from_system() - 0.1)
	_export_what_holds(path)
	# Godot goes on to save every edited resource, and has no signal for those.
	_export.call_deferred(_is_resource_saved_since.bind(began))


# A TileSet or a shape in a file of its own is part of every level that uses it.
func _on_resource_saved(resource: Resource) -> void:
	if resource.resource_path.get_extension() in _RESOURCES:
		_export_what_holds(resource.resource_path)


func _is_resource_saved_since(file: String, time: int) -> bool:
	return file.get_extension() in _RESOURCES and FileAccess.file_exists(file) and FileAccess.get_modified_time(file) >= time


func _export_what_holds(path: String) -> void:
	_export(func(file: String) -> bool: return file == path)


func _export(is_changed: Callable) -> void:
	for line: String in _ExportMenu.describe(_ExportMenu.export_all(is_changed)):
		_dock.note(line)
