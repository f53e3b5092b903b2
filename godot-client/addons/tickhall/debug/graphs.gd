extends Control
## A small graph for each figure, in the top right corner.

const _Figures := preload("figures.gd")

const _ROW := Vector2(230, 48)
const _PAD: float = 8.0
const _FONT_SIZE: int = 12
const _LEAST_LEGIBLE: float = 0.67
const _BACK := Color(0.05, 0.06, 0.1, 0.9)
const _LINE := Color(0.37, 0.82, 0.77)

var _figures: _Figures


func _init(figures: _Figures) -> void:
	_figures = figures
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR


## The size of a pixel of the overlay. It is less than one in a pixel game's small viewport.
static func unit_of(viewport: Viewport) -> float:
	const USUAL_HEIGHT: float = 648.0
	# Only this stretch mode draws finer than the viewport. In the others, smaller text and lines would vanish.
	var is_fine: bool = viewport is Window and (viewport as Window).content_scale_mode == Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	return clampf(viewport.get_visible_rect().size.y / USUAL_HEIGHT, 0.0 if is_fine else _LEAST_LEGIBLE, 1.0)


func _draw() -> void:
	var panel := Vector2(_ROW.x + 2 * _PAD, _ROW.y * _Figures.NAMES.size() + _PAD)
	var unit: float = unit_of(get_viewport())
	draw_set_transform(Vector2(get_viewport_rect().size.x - (panel.x + _PAD) * unit, _PAD * unit), 0.0, Vector2.ONE * unit)
	draw_rect(Rect2(Vector2.ZERO, panel), _BACK)
	var font: Font = ThemeDB.fallback_font
	for figure: int in _Figures.NAMES.size():
		var text_at := Vector2(_PAD, _ROW.y * figure + _PAD + _FONT_SIZE - 2)
		var shown: String = "%d" % roundi(_figures.newest(figure))
		draw_string(font, text_at, _Figures.NAMES[figure], HORIZONTAL_ALIGNMENT_LEFT, _ROW.x, _FONT_SIZE)
		draw_string(font, text_at, shown, HORIZONTAL_ALIGNMENT_RIGHT, _ROW.x, _FONT_SIZE, _LINE)
		_draw_graph(_figures.history[figure], Rect2(text_at + Vector2(0, 5), Vector2(_ROW.x, _ROW.y - _FONT_SIZE - 12)))


func _draw_graph(values: PackedFloat32Array, box: Rect2) -> void:
	const HEADROOM: float = 1.2
	draw_rect(box, Color(1, 1, 1, 0.06))
	var highest: float = 1.0
	for value: float in values:
		highest = maxf(highest, value)
	var points := PackedVector2Array()
	var step: float = box.size.x / (_Figures.KEPT - 1)
	for i: int in values.size():
		var height: float = box.size.y * values[i] / (highest * HEADROOM)
		points.append(box.end - Vector2((values.size() - 1 - i) * step, height))
		if i > 0:
			draw_rect(Rect2(points[-1].x - step, points[-1].y, step, height), Color(_LINE, 0.2))
	if points.size() > 1:
		draw_polyline(points, _LINE, 1.0, true)
