extends "res://tests/harness/driven.gd"
## Fills the demo with players and takes its picture. Its arguments are the URL and the PNG's path.

const PASSWORD := "correct horse battery"
const WALKERS: Dictionary[String, Vector2] = {
	"Brisa": Vector2(-300, -30), "Chidi": Vector2(-200, 140), "Dagny": Vector2(90, -50),
	"Emeric": Vector2(220, 130), "Fen": Vector2(330, 10), "Gül": Vector2(-150, -70),
}

var _strollers: Dictionary[TickhallClient, Vector2] = {}


func run(args: PackedStringArray) -> void:
	var client: TickhallClient = root.get_node("Tickhall")
	client.url = args[0]
	change_scene_to_file("res://demo/main.tscn")
	await scene_changed
	(current_scene.get_node("Players/Walker") as Node2D).position = Vector2(-40, 110)
	await screenshot(args[1].replace(".png", "-login.png"))
	# Drawing in software is slow, and would show as latency.
	RenderingServer.render_loop_enabled = false
	Engine.max_fps = 60
	_register_in_the_form("Ada")
	physics_frame.connect(_stroll)
	for player_name: String in WALKERS:
		_add_walker.call(args[0], player_name)
	while client.entities.size() <= WALKERS.size():
		await process_frame
	await create_timer(0.4).timeout
	RenderingServer.render_loop_enabled = true
	await screenshot(args[1])
	emit("shown", {
		"figures": current_scene.get_node("%Figures").get(&"text"),
		"login": current_scene.get_node("Screen/Login").get(&"visible"),
	})


func _register_in_the_form(player_name: String) -> void:
	var form := current_scene.get_node("Screen/Login")
	(form.get_node("%Register") as BaseButton).pressed.emit()
	(form.get_node("%Username") as LineEdit).text = player_name
	for field: String in ["%Password", "%Repeat"]:
		(form.get_node(field) as LineEdit).text = PASSWORD
	(form.get_node("%Submit") as BaseButton).pressed.emit()


func _add_walker(url: String, player_name: String) -> void:
	var walker := TickhallClient.new()
	walker.url = url
	walker.account.remember = false
	root.add_child(walker)
	await walker.register(player_name, PASSWORD)
	await walker.join("lobby")
	_strollers[walker] = WALKERS[player_name]


func _stroll() -> void:
	for walker: TickhallClient in _strollers:
		var out := Vector2.from_angle(Time.get_ticks_msec() / 500.0 + _strollers[walker].x) * 20.0
		walker.report(_strollers[walker] + out, out.rotated(PI / 2.0) * 2.0)
