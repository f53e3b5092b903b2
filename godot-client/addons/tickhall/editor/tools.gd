@tool
extends Node
## What the plugin adds to the editor: the project settings, the panel, the export of levels
## from the Tools menu and on save, a check of the game's own export, and the stubs in it.

const _ChildExport := preload("child_export.gd")
const _Dock := preload("dock.gd")
const _ExportCheck := preload("export_check.gd")
const _ExportMenu := preload("../export/menu.gd")
const _RoomSessions := preload("room_sessions.gd")
const _RuleStubs := preload("rule_stubs.gd")
const _SavedFiles := preload("saved_files.gd")
const _Settings := preload("../settings.gd")

const _EXPORT_ITEM: String = "Export Tickhall Levels"

var _plugin: EditorPlugin
var _dock: _Dock = _Dock.new()
var _export_check: _ExportCheck = _ExportCheck.new()
var _rule_stubs: _RuleStubs = _RuleStubs.new()
var _room_sessions: _RoomSessions = _RoomSessions.new()
var _saved: _SavedFiles = _SavedFiles.new()
## One runs at a time, so that an older one cannot write last.
var _export: _ChildExport


func _init(plugin: EditorPlugin) -> void:
	_plugin = plugin


func _enter_tree() -> void:
	_Settings.declare()
	_plugin.add_tool_menu_item(_EXPORT_ITEM, _on_export_item)
	_plugin.add_control_to_bottom_panel(_dock, "Tickhall")
	_plugin.add_export_plugin(_export_check)
	_plugin.add_export_plugin(_rule_stubs)
	_plugin.add_debugger_plugin(_room_sessions)
	_plugin.scene_saved.connect(_on_scene_saved)
	_plugin.resource_saved.connect(_on_resource_saved)


func _exit_tree() -> void:
	export_saved()
	_plugin.remove_tool_menu_item(_EXPORT_ITEM)
	_plugin.remove_export_plugin(_export_check)
	_plugin.remove_export_plugin(_rule_stubs)
	_plugin.remove_debugger_plugin(_room_sessions)
	_dock.stop()
	_plugin.remove_control_from_bottom_panel(_dock)
	_dock.free()


func _process(_delta: float) -> void:
	if _export == null or _export.is_done():
		_next_export()


## Waits until the levels that the saved files are part of are exported, as a game that is run next needs.
func export_saved() -> void:
	while _export != null or not _saved.is_empty():
		_next_export()


func _next_export() -> void:
	if _export != null:
		for line: String in _ExportMenu.describe(_export.finish()):
			_dock.note(line)
		_export = null
	if not _saved.is_empty():
		_export = _ExportMenu.start_export(_saved.has)
		_saved = _SavedFiles.new()


func _on_export_item() -> void:
	EditorInterface.save_all_scenes()
	_saved = _SavedFiles.new()
	export_saved()
	_ExportMenu.run()


func _on_scene_saved(path: String) -> void:
	_saved.add_scene(path)


func _on_resource_saved(resource: Resource) -> void:
	_saved.add_resource(resource)
