extends Node2D
## The ring that warns of the king's slam. The slam comes when it is full.

const COLOR := Color(1.0, 0.35, 0.4)

var _radius := 0.0
var _filled := 1.0:
	set(value):
		_filled = value
		queue_redraw()


func _draw() -> void:
	if _filled < 1.0:
		draw_circle(Vector2.ZERO, _radius, Color(COLOR, 0.15))
		draw_circle(Vector2.ZERO, _radius * _filled, Color(COLOR, 0.3))
		draw_circle(Vector2.ZERO, _radius, COLOR, false, 3.0, true)


func _on_played(event_name: String, value: Variant) -> void:
	if event_name == "wind_up":
		var time: float = value["time"]
		_radius = value["radius"]
		create_tween().tween_property(self, "_filled", 1.0, time).from(0.0)
