extends Node
## The base of a game's play.gd. It uses the screen as a player does.

## A little less than the Go test's patience, which could not say what the script waits for.
const _PATIENCE_MSEC := 85_000

## Where screenshots go. It is empty in a game with no window.
var pictures_folder := ""


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	# Drawing in software would take whole cores, so only pictures are drawn.
	RenderingServer.render_loop_enabled = false


func check_build(is_release: bool) -> void:
	if OS.has_feature("template_release") != is_release:
		push_error("This is the wrong kind of build.")


## Waits until [param condition] gives something that counts as true, and returns that.
func until(condition: Callable) -> Variant:
	var callers := get_stack()
	var deadline := Time.get_ticks_msec() + _PATIENCE_MSEC
	var met: Variant = condition.call()
	while not met:
		if Time.get_ticks_msec() > deadline:
			push_error("Waited in vain, in the state %d, at %s" % [Tickhall.state, callers.map(func(caller: Dictionary) -> String: return "%s:%d" % [caller.function, caller.line])])
			await picture("waited-in-vain")
			OS.kill(OS.get_process_id())
		await get_tree().process_frame
		met = condition.call()
	return met


## Waits for a button with this text to be shown and enabled, and presses it.
func press(text: String) -> void:
	var button: BaseButton = await until(_shown.bind("BaseButton", func(found: BaseButton) -> bool:
		return found.get(&"text") == text and not found.disabled))
	button.pressed.emit()


## Waits for a text field with this placeholder to be shown, and fills it in.
func fill(placeholder: String, text: String) -> void:
	var field: LineEdit = await until(_shown.bind("LineEdit", func(found: LineEdit) -> bool: return found.placeholder_text == placeholder))
	field.text = text
	field.text_changed.emit(text)


## Waits for a label that holds this text to be shown, and returns all of its text.
func read(text: String) -> String:
	var label: Label = await until(_shown.bind("Label", func(found: Label) -> bool: return text in found.text))
	return label.text


## Presses and releases an action, as its key would.
func tap(action: String) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_pressed
		Input.parse_input_event(event)
		await get_tree().process_frame
		await get_tree().physics_frame


## Saves what the window shows, if there is one.
func picture(picture_name: String) -> void:
	if not pictures_folder.is_empty():
		await get_tree().process_frame
		RenderingServer.force_draw()
		get_viewport().get_texture().get_image().save_png(pictures_folder.path_join(picture_name + ".png"))


func _shown(type: String, fits: Callable) -> Control:
	for control: Control in get_tree().root.find_children("*", type, true, false):
		if control.is_visible_in_tree() and fits.call(control):
			return control
	return null
