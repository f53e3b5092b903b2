extends "res://tests/rules/adventurer.gd"
## A player in the README's animation. One that has a window also films it.

const _FRAME := 0.06
const _FRAMES := 100
const _SIZE := Vector2i(480, 384)
const _VIEW := Vector2i(640, 512)
const _STARTS: Dictionary[String, Vector2] = {
	"Ada": Vector2(390, 350), "Brisa": Vector2(330, 440), "Cato": Vector2(290, 340), "Dov": Vector2(230, 420),
}
## Where those who film stand to throw fireballs.
const _POSTS: Dictionary[String, Vector2] = {"Ada": Vector2(560, 340), "Brisa": Vector2(590, 450)}
const _CAMERAS: Dictionary[String, Vector2] = {"Ada": Vector2(520, 350), "Brisa": Vector2(620, 400)}
const _ARCHWAY := Vector2(540, 390)
## Who says what, at which second.
const _LINES: Array[Array] = [["Ada", "Slimes ahead!", 0.2], ["Cato", "Leave one for me", 2.0], ["Brisa", "Now for the key.", 4.2]]

var _pictures: Array[Image] = []
var _drawn := 0


func take_place() -> void:
	await _client.join("crypt")
	await until("here.is_in('crypt')")
	await walk_to(_STARTS[_client.me.name].x, _STARTS[_client.me.name].y)
	Engine.max_fps = 30
	if _has_window():
		_frame_the_shot()


func _frame_the_shot() -> void:
	root.size = _SIZE
	root.content_scale_size = _VIEW
	# So narrow a window has no room for the hints.
	for label: Label in node("Hud").find_children("*", "Label", false):
		label.hide()
	# A camera that moves would change every pixel of the GIF.
	var camera := Camera2D.new()
	camera.position = _CAMERAS[_client.me.name]
	current_scene.add_child(camera)
	camera.make_current()
	# A shader is compiled at its first use, which would stall the film.
	RenderingServer.render_loop_enabled = true
	_use.call("fireball", Vector2(100, 384))


## Plays the part from a time of the server's clock on, and returns the share of its frames that were drawn.
func act(start_text: String, folder: String) -> float:
	var start := start_text.to_float()
	RenderingServer.frame_post_draw.connect(_film.bind(start))
	await until("clock.now() > %s" % start_text)
	for line in _LINES:
		var second: float = line[2]
		if line[0] == _client.me.name:
			create_timer(second).timeout.connect(_client.send.bind("chat", {"text": line[1], "channel": "room"}))
	_fight.call_deferred()
	await until("clock.now() > %f" % (start + _FRAMES * _FRAME + 1.0))
	RenderingServer.render_loop_enabled = false
	for i in _pictures.size():
		_pictures[i].save_png("%s/%s-%d.png" % [folder, _client.me.name, i])
	return float(_drawn) / _FRAMES


func _fight() -> void:
	await walk_to(420, _ARCHWAY.y)
	await walk_to(_ARCHWAY.x, _ARCHWAY.y)
	var post: Vector2 = _POSTS.get(_client.me.name, Vector2.INF)
	while _nearest("slime").is_finite():
		var slime := _nearest("slime")
		if _steer(post if post.is_finite() else slime) < 40.0:
			_press(Vector2.ZERO)
			_use.call("fireball" if post.is_finite() else "swing", slime)
		await physics_frame
	while _nearest("coin").is_finite():
		_steer(_nearest("coin"))
		await physics_frame
	await walk_to(_STARTS[_client.me.name].x + 420.0, _STARTS[_client.me.name].y + 10.0)


# Both windows fill the same slots of the server's time, so the two films stay in step.
func _film(start: float) -> void:
	var due := mini(ceili((_client.clock.now() - start) / _FRAME), _FRAMES)
	if _pictures.size() < due:
		var picture := root.get_texture().get_image()
		_drawn += 1
		while _pictures.size() < due:
			_pictures.append(picture)


func _has_window() -> bool:
	return DisplayServer.get_name() != "headless"
