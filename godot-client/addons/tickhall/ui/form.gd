@tool
## The look that the login screen and the choice of a character share.

const _LIGHT_RED: Color = Color("ff8a80")
const _DARK_RED: Color = Color("b3261e")


static func show_message(status: Label, text: String) -> void:
	status.text = text.left(1).to_upper() + text.substr(1)
	status.visible = not text.is_empty()
	status.remove_theme_color_override(&"font_color")


static func show_error(status: Label, text: String) -> void:
	show_message(status, text)
	var color: Color = _LIGHT_RED if status.get_theme_color(&"font_color").get_luminance() > 0.5 else _DARK_RED
	if status.has_theme_color(&"error_color", &"TickhallLogin"):
		color = status.get_theme_color(&"error_color", &"TickhallLogin")
	status.add_theme_color_override(&"font_color", color)


## Sizes follow the font size, so a form also fits a pixel game's small viewport.
static func fit_font(screen: Control, title: Label, buttons: Array[Button]) -> void:
	var em: int = screen.get_theme_default_font_size()
	title.add_theme_font_size_override("font_size", int(em * 1.75))
	title.custom_minimum_size.x = em * 20
	for button in buttons:
		button.custom_minimum_size.y = em * 2.4
	(screen.get_node(^"Panel/Margin/Form") as Control).add_theme_constant_override("separation", int(em * 0.6))
	for side: String in ["left", "top", "right", "bottom"]:
		(screen.get_node(^"Panel/Margin") as Control).add_theme_constant_override("margin_" + side, int(em * 1.4))
