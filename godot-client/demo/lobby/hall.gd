@tool
extends Node2D
## Draws the hall: its floor, its back wall, and the dial of its clock.

const _FLOOR := Rect2(-432.0, -160.0, 864.0, 384.0)
const _TILE: float = 48.0
const _DIAL := Vector2(0.0, 32.0)
const _BRASS := Color("e0b366")


func _draw() -> void:
	draw_rect(_FLOOR.grow(4000.0), Color("12141f"))
	draw_rect(_FLOOR.grow_individual(8.0, 64.0, 8.0, 8.0), Color("1e2236"))
	for column: int in int(_FLOOR.size.x / _TILE):
		for row: int in int(_FLOOR.size.y / _TILE):
			var tile: Rect2 = Rect2(_FLOOR.position + Vector2(column, row) * _TILE, Vector2.ONE * _TILE)
			var shade: Color = Color("333a58") if (column + row) % 2 == 0 else Color("2e3450")
			draw_rect(tile.grow(-1.0), shade.darkened(tile.get_center().distance_to(_DIAL) / 1800.0))
	for x: float in [-336.0, -168.0, 0.0, 168.0, 336.0]:
		_draw_window(Vector2(x, _FLOOR.position.y))
	_draw_dial()


func _draw_window(foot: Vector2) -> void:
	var light: Color = Color("ffd98e")
	draw_circle(foot + Vector2(0.0, -38.0), 15.0, light, true, -1.0, true)
	draw_rect(Rect2(foot + Vector2(-15.5, -38.0), Vector2(31.0, 26.0)), light)
	draw_line(foot + Vector2(0.0, -55.0), foot + Vector2(0.0, -12.0), Color("1e2236"), 2.0)
	draw_line(foot + Vector2(-16.0, -34.0), foot + Vector2(16.0, -34.0), Color("1e2236"), 2.0)
	var beam: PackedVector2Array = [
		foot + Vector2(-18.0, 0.0), foot + Vector2(18.0, 0.0),
		foot + Vector2(48.0, 130.0), foot + Vector2(-48.0, 130.0),
	]
	draw_polygon(beam, [Color(light, 0.2), Color(light, 0.2), Color(light, 0.0), Color(light, 0.0)])


func _draw_dial() -> void:
	draw_circle(_DIAL, 132.0, Color("242a44"), true, -1.0, true)
	draw_circle(_DIAL, 132.0, Color(_BRASS, 0.7), false, 3.0, true)
	draw_circle(_DIAL, 96.0, Color(_BRASS, 0.2), false, 1.0, true)
	for mark: int in 60:
		var way: Vector2 = Vector2.UP.rotated(mark * TAU / 60.0)
		var inner: float = 106.0 if mark % 5 == 0 else 117.0
		draw_line(_DIAL + way * inner, _DIAL + way * 123.0, Color(_BRASS, 0.6), 1.5, true)
	draw_circle(_DIAL, 7.0, _BRASS, true, -1.0, true)
