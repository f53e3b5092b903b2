extends Node2D
## Draws a player with their name, and animates them from their body's velocity.

const _INK := Color("141726")
const _COATS: Array[Color] = [
	Color("ff7a6b"), Color("5fd0c5"), Color("ffc857"), Color("a78bfa"),
	Color("6cb6ff"), Color("f78fc2"), Color("9bdc6b"),
]

## TickhallWorld sets this.
var entity: TickhallEntity

var _stride: float = 0.0
var _pace: float = 0.0
var _gaze: Vector2 = Vector2.DOWN
var _tag: StyleBoxFlat = StyleBoxFlat.new()

@onready var _body: CharacterBody2D = get_parent()


func _process(delta: float) -> void:
	var is_walking: bool = _body.velocity.length() > 1.0
	_pace = move_toward(_pace, 1.0 if is_walking else 0.0, delta * 8.0)
	_stride += delta * 14.0 * _pace
	if is_walking:
		_gaze = _gaze.move_toward(_body.velocity.normalized(), delta * 10.0)
	queue_redraw()


func _draw() -> void:
	if entity == null:
		return
	var coat: Color = _COATS[entity.id % _COATS.size()]
	draw_set_transform(Vector2.ZERO, 0.0, Vector2(1.0, 0.4))
	draw_circle(Vector2.ZERO, 18.0, Color(0.0, 0.0, 0.0, 0.3), true, -1.0, true)
	draw_set_transform(Vector2.ZERO)
	for side: float in [-1.0, 1.0]:
		var lift: float = maxf(sin(_stride) * side, 0.0) * 5.0 * _pace
		draw_circle(Vector2(side * 7.0, -3.0 - lift), 5.0, coat.darkened(0.45), true, -1.0, true)
	var middle: Vector2 = Vector2(0.0, -21.0 - absf(sin(_stride)) * 3.0 * _pace)
	draw_circle(middle, 17.0, coat.darkened(0.25), true, -1.0, true)
	draw_circle(middle + Vector2(-1.0, -2.0), 15.0, coat, true, -1.0, true)
	for side: float in [-1.0, 1.0]:
		var eye: Vector2 = middle + Vector2(side * 6.0, -4.0) + _gaze * Vector2(5.0, 3.0)
		draw_circle(eye, 4.5, Color.WHITE, true, -1.0, true)
		draw_circle(eye + _gaze * 1.6, 2.4, _INK, true, -1.0, true)
	_draw_name(coat)


func _draw_name(coat: Color) -> void:
	var font: Font = ThemeDB.fallback_font
	var width: float = font.get_string_size(entity.name, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 13).x
	_tag.set_corner_radius_all(10)
	_tag.bg_color = coat if entity.is_me else Color(_INK, 0.8)
	draw_style_box(_tag, Rect2(-width / 2.0 - 8.0, -66.0, width + 16.0, 20.0))
	var ink: Color = _INK if entity.is_me else Color.WHITE
	draw_string(font, Vector2(-width / 2.0, -51.0), entity.name, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 13, ink)
