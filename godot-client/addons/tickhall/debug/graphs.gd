extends Control
## A small graph for each figure.

const _Figures := preload("figures.gd")

const _ROW := Vector2(230, 40)
const _PAD: float = 6.0
const _FONT_SIZE: int = 12
const _BACK := Color(0.05, 0.06, 0.1, 0.82)
const _LINE := Color(0.37, 0.82, 0.77)

var _figures: _Figures


func _init(figures: _Figures) -> void:
	_figures = figures
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	position = Vector2(8, 8)


func _draw() -> void:
	draw_rect(Rect2(0, 0, _ROW.x + 2 * _PAD, _ROW.y * _Figures.NAMES.size() + _PAD), _BACK)
	var font: Font = ThemeDB.fallback_font
	for figure: int in _Figures.NAMES.size():
		var text_at := Vector2(_PAD, _ROW.y * figure + _PAD + _FONT_SIZE - 2)
		var value: float = _figures.newest(figure)
		var shown: String = "%d" % value if figure >= _Figures.Figure.BYTES_IN else "%.1f" % value
		draw_string(font, text_at, _Figures.NAMES[figure], HORIZONTAL_ALIGNMENT_LEFT, _ROW.x, _FONT_SIZE)
		draw_string(font, text_at, shown, HORIZONTAL_ALIGNMENT_RIGHT, _ROW.x, _FONT_SIZE, _LINE)
		_draw_line_of(_figures.history[figure], Rect2(text_at + Vector2(0, 4), Vector2(_ROW.x, _ROW.y - _FONT_SIZE - 10)))


func _draw_line_of(values: PackedFloat32Array, box: Rect2) -> void:
	draw_rect(box, Color(1, 1, 1, 0.05))
	var highest: float = 1.0
	for value: float in values:
		highest = maxf(highest, value)
	var points := PackedVector2Array()
	for i: int in values.size():
		var age: float = float(values.size() - 1 - i) / (_Figures.KEPT - 1)
		points.append(box.end - Vector2(age, values[i] / highest) * box.size)
	if points.size() > 1:
		draw_polyline(points, _LINE, 1.0, true)
