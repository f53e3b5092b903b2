extends "res://tests/harness/test_case.gd"

const Graphs := preload("res://addons/tickhall/debug/graphs.gd")


func test_the_overlay_shrinks_only_as_far_as_the_viewport_can_draw_it() -> void:
	var window := Window.new()
	window.size = Vector2i(1152, 648)
	window.content_scale_size = Vector2i(288, 162)
	window.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	add_child(window)
	check_eq(Graphs.unit_of(window), 0.25)
	window.content_scale_mode = Window.CONTENT_SCALE_MODE_VIEWPORT
	check_eq(Graphs.unit_of(window), 0.67)
