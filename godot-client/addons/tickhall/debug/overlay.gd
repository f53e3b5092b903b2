@icon("overlay.svg")
class_name TickhallOverlay
extends CanvasLayer
## Graphs of the connection, and the server's walls and positions drawn over the scene.
##
## Add it anywhere in a scene, and hide it with [member CanvasLayer.visible]. While it is in the tree,
## its figures are also in the editor's Debugger > Monitors, under Tickhall.

const _Figures := preload("figures.gd")
const _Graphs := preload("graphs.gd")
const _Lookup := preload("../lookup.gd")
const _Marks := preload("marks.gd")

## Whether to show the graphs.
@export var show_graphs: bool = true
## Whether to draw the server's walls, and a cross where it had each entity at render time. In the mode
## [code]scripted[/code] it also draws the server's body beside the predicted one, and names the last correction's cause.
@export var show_world: bool = true
## Whether it also works in a release export.
@export var show_in_release: bool = false

## The client to watch. If it is unset, it is the autoload.
var client: TickhallClient

var _figures: _Figures = _Figures.new()
var _graphs: _Graphs = _Graphs.new(_figures)
var _marks: _Marks = _Marks.new()
var _monitors: Array[StringName] = []


func _init() -> void:
	layer = 100
	process_mode = Node.PROCESS_MODE_ALWAYS
	add_child(_marks)
	add_child(_graphs)


func _enter_tree() -> void:
	if not (show_in_release or OS.is_debug_build()):
		queue_free()
		return
	for figure: int in _Figures.NAMES.size():
		var monitor := StringName("Tickhall/" + _Figures.NAMES[figure])
		if not Performance.has_custom_monitor(monitor):
			Performance.add_custom_monitor(monitor, _figures.newest, [figure])
			_monitors.append(monitor)


func _exit_tree() -> void:
	for monitor: StringName in _monitors:
		Performance.remove_custom_monitor(monitor)
	_monitors.clear()


func _process(_delta: float) -> void:
	if client == null:
		client = _Lookup.client(self)
	_graphs.visible = show_graphs
	_marks.visible = show_world
	_marks.client = client
	if client != null and _figures.sample(client):
		_graphs.queue_redraw()
