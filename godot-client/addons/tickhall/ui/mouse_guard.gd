extends Node
## Frees a captured mouse while a form shows, as in a first-person game, and captures it again afterwards.

var _form: Control
var _was_captured := false


func _init(form: Control) -> void:
	_form = form
	process_mode = Node.PROCESS_MODE_ALWAYS


func _exit_tree() -> void:
	_give_back()


# In each frame, since the game may capture it at any time.
func _process(_delta: float) -> void:
	if not _form.is_visible_in_tree():
		_give_back()
	elif Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_was_captured = true
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _give_back() -> void:
	if _was_captured:
		_was_captured = false
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
