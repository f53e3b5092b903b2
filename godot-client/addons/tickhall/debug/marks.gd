extends Control
## Draws the server's walls and positions over the scene.

const _Graphs := preload("graphs.gd")
const _Mover := preload("../movement/mover.gd")
const _Outlines := preload("outlines.gd")
const _Session := preload("../play/session.gd")
const _Walls := preload("walls.gd")

const _WALL := Color(1.0, 0.35, 0.45, 0.9)
const _OTHER := Color(0.37, 0.82, 0.77)
const _OWN := Color(1.0, 0.85, 0.3)
const _PREDICTED := Color(0.5, 1.0, 0.4)
const _FONT_SIZE: int = 16
const _ARM: float = 7.0

var client: TickhallClient


func _init() -> void:
	mouse_filter = Control.MOUSE_FILTER_IGNORE


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	if client == null or client.movement == null or not client._playing.is_shown():
		return
	var session: _Session = client._playing.session()
	var mover: _Mover = client._connection.seat.mover
	var to_screen: Transform2D = get_viewport().canvas_transform
	var is_flat: bool = session.view.decoder.world.playhead.flat
	if is_flat and mover._step != null:
		var area: Rect2 = to_screen.affine_inverse() * get_viewport_rect()
		for outline: PackedVector2Array in _Walls.outlines(mover._step, area, mover._now()):
			draw_polyline(to_screen * outline, _WALL, 1.5 * _Graphs.unit_of(get_viewport()))
	if mover.driver != null and mover.driver.prediction.is_running():
		_draw_prediction(mover)
	var camera: Camera3D = get_viewport().get_camera_3d()
	for entity: TickhallEntity in client.entities.values():
		# The local player is drawn where this client has it, and the server's word is kept apart.
		var at: Vector3 = (session.view.decoder.world.own if entity.is_me else entity._trajectory).position()
		if is_flat:
			_cross(to_screen * Vector2(at.x, at.y), entity.is_me)
		elif camera != null and not camera.is_position_behind(at):
			_cross(camera.unproject_position(at), entity.is_me)


func _draw_prediction(mover: _Mover) -> void:
	var unit: float = _Graphs.unit_of(get_viewport())
	var body: Node = mover.driver.prediction.stepper.body
	var places: Dictionary[Color, Variant] = {_OWN: mover.driver.prediction.truth[0], _PREDICTED: body.get(&"global_transform")}
	for colour: Color in places:
		var ends: PackedVector2Array = _Outlines.of(body, places[colour])
		if not ends.is_empty():
			draw_multiline(ends, colour, (4.0 if colour == _OWN else 2.0) * unit)
	var correction: String = "No correction yet"
	if not mover.driver.last_cause.is_empty():
		correction = "Last correction: %s, off by %.2f %s" % [mover.driver.last_cause, mover.last_error, "px" if body is Node2D else "m"]
	var legend: Dictionary[String, Color] = {"Server": _OWN, "Predicted": _PREDICTED, correction: Color.WHITE}
	var line: float = 1.4 * _FONT_SIZE * unit
	var at := Vector2(line / 2.0, get_viewport_rect().size.y - (legend.size() - 0.5) * line)
	for text: String in legend:
		draw_string_outline(ThemeDB.fallback_font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, ceili(_FONT_SIZE * unit), ceili(4.0 * unit), Color.BLACK)
		draw_string(ThemeDB.fallback_font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, ceili(_FONT_SIZE * unit), legend[text])
		at.y += line


func _cross(at: Vector2, is_own: bool) -> void:
	var unit: float = _Graphs.unit_of(get_viewport())
	var across := Vector2(_ARM * unit, 0)
	var ends: PackedVector2Array = [at - across, at + across, at - across.orthogonal(), at + across.orthogonal()]
	draw_multiline(ends, Color.BLACK, 4.0 * unit)
	draw_multiline(ends, _OWN if is_own else _OTHER, 2.0 * unit)
