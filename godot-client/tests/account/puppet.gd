extends "res://tests/harness/driven.gd"
## Does what each line from the test says: [target, method, arguments...], as JSON.

var client: TickhallClient
var form: TickhallLogin


func run(args: PackedStringArray) -> void:
	client = root.get_node("Tickhall")
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	RenderingServer.render_loop_enabled = false # Drawing in software is slow.
	client.url = args[0]
	client.account.logged_out.connect(
		func(code: String, _message: String) -> void: emit("logged_out", {"code": code})
	)
	while true:
		var order: Array = JSON.parse_string(await read_line())
		var target: Object = {"client": client, "account": client.account, "puppet": self}[order[0]]
		var method: String = order[1]
		var returned: Variant = await target.callv(method, order.slice(2))
		var result := TickhallResult.success(returned)
		if returned is TickhallResult:
			result = returned
		emit("result", {
			"code": result.code, "message": result.message, "retry_after": result.retry_after,
			"value": result.value, "id": client.account.id, "name": client.account.username,
			"guest": client.account.is_guest, "logged_in": client.account.is_logged_in,
		})


func trust(path: String) -> void:
	var certificate := X509Certificate.new()
	certificate.load(path)
	client.trusted_certificate = certificate


## Starts several requests in one frame, and returns their codes.
func at_once(operation: String, count: int) -> Array[String]:
	var codes: Array[String] = []
	var ask := func() -> void: codes.append((await client.account._request(operation)).code)
	for _each: int in count:
		ask.call()
	while codes.size() < count:
		await process_frame
	return codes


func login_then_logout_at_once(username: String, password: String) -> TickhallResult:
	client.logout.call_deferred()
	return await client.login(username, password)


## Calls the account, which forgets its login before the reply. The server is not
## told, as when a logout reaches it after the call.
func overtaken(method: String, arguments: Array) -> TickhallResult:
	client.account.call_deferred("_forget")
	return await client.account.callv(method, arguments)


func open_form() -> Dictionary:
	form = (load("res://addons/tickhall/ui/login.tscn") as PackedScene).instantiate()
	form.title = "Moonlit Keep"
	root.add_child(form)
	return await _settled()


## Types into the named fields, and presses a button or Enter in a field.
func submit(fields: Dictionary, control: String) -> Dictionary:
	for field: String in fields:
		form.get_node("%" + field).set("text", fields[field])
	var pressed: Control = form.get_node("%" + control)
	assert(pressed.is_visible_in_tree(), control + " is hidden")
	pressed.grab_focus()
	for down: bool in [true, false]:
		var enter := InputEventKey.new()
		enter.keycode = KEY_ENTER
		enter.pressed = down
		root.push_input(enter)
	return await _settled()


func picture(path: String) -> void:
	RenderingServer.render_loop_enabled = true
	await screenshot(path)
	RenderingServer.render_loop_enabled = false


func form_is_visible() -> bool:
	return form.visible


## Waits for the replies to all that the form has asked.
func form_offers_reset() -> bool:
	var _later: TickhallResult = await client.account._request_anonymously("features")
	while not client.account._channel._replies.is_empty():
		await process_frame
	await process_frame
	return (form.get_node("%Forgot") as Control).visible


## Captures the mouse if asked to, as a first-person game does, and returns whether it is captured a moment later.
func is_mouse_captured(captures: bool) -> bool:
	if captures:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	await process_frame
	await process_frame
	return Input.mouse_mode == Input.MOUSE_MODE_CAPTURED


func untick_remember() -> void:
	(form.get_node("%Remember") as CheckBox).button_pressed = false


## Gives the window a game's own theme, and returns whether the form's button took it.
func apply_theme() -> bool:
	var theme := Theme.new()
	theme.default_font_size = 17
	theme.set_constant("h_separation", "CheckBox", 8)
	var colours := {"PanelContainer/panel": "2b2140", "LineEdit/normal": "17112a", "Button/normal": "b4532a"}
	for item: String in colours:
		var box := StyleBoxFlat.new()
		box.bg_color = Color.html(str(colours[item]))
		box.set_corner_radius_all(10)
		box.set_content_margin_all(8)
		theme.set_stylebox(item.get_slice("/", 1), item.get_slice("/", 0), box)
	root.theme = theme
	await process_frame
	var button: Button = form.get_node("%Submit")
	return button.get_theme_stylebox("normal") == theme.get_stylebox("normal", "Button")


func _settled() -> Dictionary:
	var button: Button = form.get_node("%Submit")
	await process_frame
	while button.disabled:
		await process_frame
	var status: Label = form.get_node("%Status")
	var ink := status.get_theme_color("font_color")
	return {"visible": form.visible, "status": status.text, "red": ink.r > ink.g + 0.3, "button": button.text}
