extends ScrollContainer
## A column of rows that scrolls.

## Godot draws the focus this far outside a button, where the list would cut it off.
const _FOCUS_PIXELS: int = 2

var _margin := MarginContainer.new()
var _column := VBoxContainer.new()


func _init() -> void:
	for side: String in ["left", "top", "right", "bottom"]:
		_margin.add_theme_constant_override("margin_" + side, _FOCUS_PIXELS)
	_margin.size_flags_horizontal = SIZE_EXPAND_FILL
	_margin.add_child(_column)
	add_child(_margin)
