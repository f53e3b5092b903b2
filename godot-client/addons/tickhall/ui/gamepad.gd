extends Node
## Lets a gamepad press the buttons of a form and go back. Godot's own input map only lets it move the focus.

## Whether the last press was a gamepad's.
static var is_in_use: bool = false

var _form: Control
var _go_back: Callable


## [param go_back] returns whether there was somewhere to go.
func _init(form: Control, go_back: Callable) -> void:
	_form = form
	_go_back = go_back


func _input(event: InputEvent) -> void:
	if not event.is_pressed() or event is InputEventJoypadMotion or not _form.is_visible_in_tree():
		return
	is_in_use = event is InputEventJoypadButton
	var viewport := get_viewport()
	var focused := viewport.gui_get_focus_owner() as BaseButton
	if _means(event, &"ui_cancel", JOY_BUTTON_B) or (event is InputEventKey and (event as InputEventKey).keycode == KEY_ESCAPE):
		if _go_back.call():
			viewport.set_input_as_handled()
	elif is_in_use and _means(event, &"ui_accept", JOY_BUTTON_A) and focused != null and _form.is_ancestor_of(focused):
		viewport.set_input_as_handled()
		if not focused.disabled:
			focused.pressed.emit()


# A game's own choice of button for the action comes first.
func _means(event: InputEvent, action: StringName, usual: JoyButton) -> bool:
	var is_mapped := InputMap.action_get_events(action).any(func(mapped: InputEvent) -> bool: return mapped is InputEventJoypadButton)
	if event is InputEventJoypadButton and not is_mapped:
		return (event as InputEventJoypadButton).button_index == usual
	return event.is_action(action)
