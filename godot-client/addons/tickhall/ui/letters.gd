extends GridContainer
## Keys on the screen, with which a gamepad types a name or a short text.

const _KEYS: String = "abcdefghijklmnopqrstuvwxyz-_0123456789"
const _PUNCTUATION: String = " .,!?'"

var field: LineEdit
## Adds the keys that a name does not need.
var has_punctuation: bool = false:
	set(value):
		has_punctuation = value
		for key: Control in get_children().slice(-_PUNCTUATION.length()):
			key.visible = value
var first_focus: Control:
	get:
		return get_child(0)

# Inverts the case of the next letter, which is upper at the start of a name.
var _is_shifted: bool = false


func _ready() -> void:
	columns = 10
	for key in _KEYS:
		_add_key(key.to_upper(), _type.bind(key))
	_add_key("Aa", func() -> void: _is_shifted = not _is_shifted)
	_add_key("<", _erase)
	for key in _PUNCTUATION:
		_add_key(tr("Space") if key == " " else key, _type.bind(key))
	has_punctuation = has_punctuation


func _add_key(label: String, press: Callable) -> void:
	var button := Button.new()
	button.text = label
	button.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.custom_minimum_size.x = get_theme_default_font_size() * 2.4
	button.pressed.connect(press)
	add_child(button)


func _type(key: String) -> void:
	field.text += key.to_upper() if field.text.is_empty() != _is_shifted else key
	_is_shifted = false


func _erase() -> void:
	field.text = field.text.left(-1)
