extends "res://tests/harness/driven.gd"
## Uses characters on two devices: from code, and through the ready-made screen with a gamepad and keys.
## Its arguments are the server's URL, the game's theme, and a folder for screenshots or "".

const LOGIN := "res://addons/tickhall/ui/login.tscn"
const SCREEN := "res://addons/tickhall/ui/character_select.tscn"
const PASSWORD := "correct horse battery"

var desktop: TickhallClient
var phone := TickhallClient.new()
var screen: TickhallCharacterSelect
var pictures: String
var goodbyes: Array[String] = []


func run(args: PackedStringArray) -> void:
	desktop = root.get_node("Tickhall")
	desktop.url = args[0]
	desktop.left.connect(func(code: String, _message: String) -> void: goodbyes.append(code))
	phone.url = args[0]
	phone.account.storage_folder = "user://phone"
	root.add_child(phone)
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	root.size = Vector2i(480, 460)
	root.theme = load(args[1])
	pictures = args[2]
	await from_code()
	await on_two_devices()
	await with_the_screen()
	await as_a_scene_of_its_own()
	emit("done")


func from_code() -> void:
	var characters := desktop.characters
	same([characters.current, (await characters.list()).code], [{}, "not_logged_in"])
	var ada: int = must(await desktop.register("ada", PASSWORD))["id"]
	same(characters.current, {"id": ada, "name": "ada"})
	same(await visit(desktop), ["ada", ada, ada, 1])
	var merlin: int = must(await characters.create("Merlin"))["id"]
	same([(await characters.create("MERLIN")).code, (await characters.delete(ada)).code], ["name_taken", "character_in_use"])
	same([must(await characters.choose(ada))["name"], goodbyes], ["ada", []])
	must(await characters.choose(merlin))
	same([goodbyes, desktop.state], [["character_changed"], TickhallClient.State.OFFLINE])
	same(await visit(desktop), ["Merlin", ada, merlin, 1])
	must(await characters.choose(ada))
	same(await visit(desktop), ["ada", ada, ada, 2])
	var brief: int = must(await characters.create("Brief"))["id"]
	must(await characters.choose(brief))
	await visit(desktop)
	desktop.leave()
	var rest: Array[Dictionary] = must(await characters.delete(brief))
	same([rest.size(), characters.current["id"], characters.limit, rest[1]["level"]], [2, ada, 4, "lobby"])
	same(absf(Time.get_unix_time_from_system() - float(str(rest[1]["saved_at"]))) < 600.0, true)


func on_two_devices() -> void:
	must(await phone.login("ada", PASSWORD))
	var merlin: int = must(await phone.characters.list())[1]["id"]
	await visit(desktop)
	goodbyes.clear()
	must(await phone.characters.choose(merlin))
	await until(func() -> bool: return goodbyes == ["character_changed"])
	same((await desktop._ask_for_ticket({"level": "lobby", "rejoin": true})).code, "character_changed")
	must(await desktop.resume())
	same((await visit(desktop))[0], "ada")
	desktop.leave()
	same((await visit(phone))[0], "Merlin")
	phone.leave()
	# A later run of the game remembers the login, and is whom the account last chose.
	phone.account.storage_folder = "user://elsewhere"
	same(phone.characters.current, {})
	phone.account.storage_folder = "user://phone"
	must(await phone.resume())
	same(phone.characters.current["name"], "Merlin")
	must(await desktop.logout())


func with_the_screen() -> void:
	var world := TickhallWorld.new()
	world.level = "lobby"
	root.add_child(world)
	var login := (load(LOGIN) as PackedScene).instantiate()
	root.add_child(login)
	screen = (load(SCREEN) as PackedScene).instantiate()
	root.add_child(screen)
	await until(func() -> bool: return not screen.visible)
	must(await desktop.login("ada", PASSWORD))
	await focus_is("Merlin\nLobby")
	same(desktop.state, TickhallClient.State.OFFLINE)
	await pad([JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A, JOY_BUTTON_A, JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_A, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A])
	same(screen.get_node("%Name").get("text"), "Abl")
	await picture("letters")
	await pad([JOY_BUTTON_DPAD_UP, JOY_BUTTON_DPAD_UP])
	await focus_is("Abl")
	await pad([JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A])
	await focus_is("Abl\nNew")
	await picture("list")

	await pad([JOY_BUTTON_DPAD_DOWN])
	await keys([KEY_ENTER])
	await type_name("no way")
	await until(func() -> bool: return "spaces" in str(screen.get_node("%Status").get("text")))
	await picture("refused")
	await type_name("W".repeat(32))
	await focus_is("W".repeat(32) + "\nNew")
	same(screen.get_node("%Submit").get("visible"), false)
	var rows: Control = screen.get_node("%Rows")
	await until(func() -> bool: return rows.get_global_rect().encloses(root.gui_get_focus_owner().get_global_rect()))
	await picture("full")

	await pad([JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_A])
	await focus_is("Back")
	await picture("delete")
	await pad([JOY_BUTTON_B])
	await focus_is("W".repeat(32) + "\nNew")
	await pad([JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_A, JOY_BUTTON_DPAD_UP, JOY_BUTTON_A])
	await focus_is("Merlin\nLobby")
	await pad([JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A])
	await until(func() -> bool: return desktop.state == TickhallClient.State.PLAYING)
	same([must(await desktop.request("who"))[0], screen.visible], ["Abl", false])

	screen.describe = func(character: Dictionary) -> String:
		await process_frame
		return "Number %d" % str(character["name"]).length()
	screen.show()
	await focus_is("Abl\nNumber 3")
	await pad([JOY_BUTTON_DPAD_UP, JOY_BUTTON_A])
	await until(func() -> bool: return desktop.state == TickhallClient.State.PLAYING and not screen.visible)
	same(must(await desktop.request("who"))[0], "Merlin")
	for node: Node in [world, login, screen]:
		node.queue_free()


func as_a_scene_of_its_own() -> void:
	screen = (load(SCREEN) as PackedScene).instantiate()
	screen.next_scene = saved(Node.new(), "user://level.tscn")
	screen.login_scene = LOGIN
	var own := saved(screen, "user://characters.tscn")
	change_scene_to_file(own)
	await focus_is("Merlin\nLobby")
	await pad([JOY_BUTTON_DPAD_UP, JOY_BUTTON_A])
	await until(func() -> bool: return current_scene != null and current_scene.scene_file_path == "user://level.tscn")
	same(desktop.characters.current["name"], "ada")
	change_scene_to_file(own)
	await focus_is("ada\nLobby")
	await pad([JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A])
	await until(func() -> bool: return current_scene is TickhallLogin)
	same(desktop.account.is_logged_in, false)


func saved(node: Node, path: String) -> String:
	var scene := PackedScene.new()
	same([scene.pack(node), ResourceSaver.save(scene, path)], [OK, OK])
	node.free()
	return path


## Returns the name, the account, the character and the count of visits, as the rules see them.
func visit(client: TickhallClient) -> Array:
	must(await client.join("lobby"))
	return must(await client.request("who"))


func type_name(text: String) -> void:
	screen.get_node("%Name").set("text", text)
	await keys([KEY_ENTER])


func pad(buttons: Array[JoyButton]) -> void:
	for button in buttons:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		await tap(event)


func keys(codes: Array[Key]) -> void:
	for code in codes:
		var event := InputEventKey.new()
		event.keycode = code
		await tap(event)


func tap(event: InputEvent) -> void:
	for down: bool in [true, false]:
		var copy: InputEvent = event.duplicate()
		copy.set(&"pressed", down)
		Input.parse_input_event(copy)
		await process_frame
		await process_frame


func focus_is(text: String) -> void:
	print("waiting for the focus on ", text.c_escape())
	await until(func() -> bool: return root.gui_get_focus_owner() != null and root.gui_get_focus_owner().get("text") == text)


func until(condition: Callable) -> void:
	while not condition.call():
		await process_frame
	await process_frame


func picture(title: String) -> void:
	if not pictures.is_empty():
		await screenshot(pictures.path_join("characters-%s.png" % title))


func must(result: TickhallResult) -> Variant:
	assert(result.ok, str(result))
	return result.value


func same(got: Variant, want: Variant) -> void:
	assert(got == want, "got %s, want %s" % [got, want])
