extends "res://tests/harness/test_case.gd"
## A scene and its copy, with a capture on one and a display on the other.

const Capture := preload("res://addons/tickhall/look/capture.gd")
const Channels := preload("res://addons/tickhall/look/channels.gd")
const Display := preload("res://addons/tickhall/look/display.gd")
const Pose := preload("res://addons/tickhall/look/pose_channels.gd")

var _build: Callable
var _original: Node
var _copy: Node
var _capture: Capture
var _display: Display
var _kept := {}
var _now := 0.0


func test_what_a_script_does_to_a_2d_scene_shows_on_copies() -> void:
	_pair(_flat_hero)
	_check_shown({
		".:visible": false, ".:modulate": Color.RED, ".:z_index": 3, "Arm:rotation": 1.0, "Arm/Gun:flip_v": true,
		"Arm/Gun:scale": Vector2(-1, 2), "Arm/Gun:position": Vector2(-8, 1), "Arm/Gun:frame": 3, "Dust:emitting": false,
		"Torch:enabled": false, "Torch:energy": 0.5, "Health:value": 40.0,
	})


func test_what_a_script_does_to_a_3d_scene_shows_on_copies() -> void:
	_pair(_solid_hero)
	_check_shown({
		"Model:rotation": Vector3(0, 1.5, 0), "Model/Mesh:visible": false, "Model/Lamp:light_color": Color.BLUE,
		"Tree:parameters/gait/blend_amount": 0.75,
	})


func test_nothing_is_told_twice_and_nothing_that_is_not_seen() -> void:
	_pair(_solid_hero)
	_tell()
	_original.get_node("Pivot").set(&"rotation", Vector3.ONE)
	_original.get_node("Model").set(&"rotation", Vector3(0, 0.0001, 0))
	check_eq(_tell(), {})


func test_what_turns_glides_and_what_jumps_or_flips_does_not() -> void:
	_pair(_flat_hero)
	var arm: Node2D = _original.get_node("Arm")
	var shown: Node2D = _copy.get_node("Arm")
	arm.rotation = 3.0
	_tell()
	check_near(shown.rotation, 3.0, 1e-5, "a jump")
	arm.rotation = -3.0
	arm.scale.y = 1.5
	_tell(0.1)
	_display.advance(_now + 0.0625)
	check_near(absf(shown.rotation), PI, 1e-4, "halfway, the short way round")
	arm.scale.y = -1.0
	_tell(0.1)
	check_eq(shown.scale.y, -1.0, "a flip")


func test_a_flipped_body_is_mirrored_and_not_turned() -> void:
	_pair(_flat_hero)
	var body: Node2D = _original
	for angle: float in [0.0, 0.5]:
		# Physics takes a transform apart this way: upside down, and turned by half.
		body.transform = Transform2D(angle, Vector2(-1, 1), 0.0, Vector2.ZERO)
		_tell()
		var heading: float = Pose.heading(body)
		check_near(heading, angle, 1e-5)
		(_copy as Node2D).global_rotation = heading
		check((_copy as Node2D).transform.is_equal_approx(body.transform), "the copy's transform")


func test_what_an_animation_moves_is_not_told_but_its_last_pose_is_kept() -> void:
	_pair(_flat_hero)
	var player: AnimationPlayer = _original.get_node("Player")
	_tell()
	player.play(&"fall")
	player.advance(0.0)
	player.advance(0.5)
	check_eq(_tell().keys(), ["Player:current_animation"])
	check_eq(_copy.get_node("Player").get(&"current_animation"), "fall")
	player.advance(1.0)
	check_eq(_tell().size(), 1, "values at the end")
	for copy: Node in [_copy, _late_copy()]:
		check_eq([copy.get_node("Arm").get(&"rotation"), copy.get_node("Player").call(&"is_playing")], [1.5, false])
	player.play(&"idle")
	_tell()
	check_eq(_late_copy().get_node("Arm").get(&"rotation"), 1.5, "what the fall left behind")


func test_an_animation_that_begins_again_does_so_on_copies() -> void:
	_pair(_flat_hero)
	for _time: int in 2:
		var player: AnimationPlayer = _original.get_node("Player")
		player.stop()
		player.play(&"fall")
		_tell()
		check_eq(_copy.get_node("Player").get(&"current_animation_position"), 0.0)
		player.advance(0.5)
		_copy.get_node("Player").call(&"advance", 0.5)
		_tell()


func test_a_sprite_rests_on_the_same_frame() -> void:
	_pair(_flat_hero)
	var sprite: AnimatedSprite2D = _original.get_node("Sprite")
	sprite.play(&"die")
	_tell()
	check_eq([_copy.get_node("Sprite").get(&"animation"), _copy.get_node("Sprite").call(&"is_playing")], [&"die", true])
	sprite.pause()
	for frame: int in [2, 1]:
		sprite.frame = frame
		_tell()
		check_eq([_copy.get_node("Sprite").get(&"frame"), _late_copy().get_node("Sprite").get(&"frame")], [frame, frame])


func test_a_trees_state_one_shot_and_transition_show_on_copies() -> void:
	_pair(_solid_hero)
	var tree: AnimationTree = _original.get_node("Tree")
	var playback: AnimationNodeStateMachinePlayback = tree.get("parameters/moves/playback")
	tree.advance(0.1)
	playback.start(&"run")
	tree.set("parameters/wave/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)
	tree.set("parameters/stance/transition_request", "low")
	tree.advance(0.1)
	_tell()
	for copy: Node in [_copy, _late_copy()]:
		var shown: AnimationTree = copy.get_node("Tree")
		for _frame: int in 3:
			shown.advance(0.1)
		playback = shown.get("parameters/moves/playback")
		check_eq(playback.get_current_node(), &"run", "the state, which the copy's own expression would leave")
		check_eq([shown.get("parameters/wave/active"), shown.get("parameters/stance/current_state")], [true, "low"])


func test_a_material_is_coloured_on_one_copy_alone() -> void:
	_pair(_solid_hero)
	var shared := StandardMaterial3D.new()
	_copy.get_node("Model/Mesh").set(&"material_override", shared)
	var red := StandardMaterial3D.new()
	red.albedo_color = Color.RED
	_original.get_node("Model/Mesh").set(&"material_override", red)
	_tell()
	check_eq([_copy.get_node("Model/Mesh").get_indexed(^"material_override:albedo_color"), shared.albedo_color], [Color.RED, Color.WHITE])


func test_a_picture_is_taken_only_from_the_folder_of_the_first() -> void:
	const ICONS := "res://addons/tickhall/rules/icons/"
	_pair(func() -> Node:
		var sprite := Sprite2D.new()
		sprite.texture = load(ICONS + "look.svg")
		return sprite
	)
	_tell()
	_original.set(&"texture", load(ICONS + "door.svg"))
	var key: String = _tell().keys()[0]
	for file: String in ["../../world/world.svg", "../look.gd", "missing.svg"]:
		_display.receive(key, file)
		_display.advance(_now)
	check_eq(_copy.get(&"texture"), load(ICONS + "door.svg"))
	for file: String in ["portal_2d.svg", "door.svg"]:
		_display.receive(key, file)
		_display.advance(_now)
	check(ResourceLoader.has_cached(ICONS + "portal_2d.svg"), "a picture that is named again is not read again")


func test_a_part_that_is_freed_is_hidden() -> void:
	_pair(_flat_hero)
	_original.get_node("Arm/Gun").free()
	_tell()
	check_eq(_copy.get_node("Arm/Gun").get(&"visible"), false)


func test_no_value_from_another_game_makes_an_error_or_fills_the_screen() -> void:
	var values: Array = [
		null, true, -1, 1 << 60, 1e30, NAN, "", "res://project.godot", &"Start", &"missing", Vector2.ZERO, Vector2(1e9, -1e9),
		Vector2(INF, NAN), Vector3.ZERO, Vector3.ONE * 1e9, Color(1e9, -1, 0), [1], {"a": 1},
	]
	for build: Callable in [_solid_hero, _flat_hero]:
		_pair(build)
		for value: Variant in values:
			for key: String in Channels.of(_copy).keys() + [".:script", "Name:text", "..:visible"]:
				_display.receive(key, value)
			_now += 0.1
			_display.advance(_now)
			_copy.propagate_call(&"advance", [0.1])
	_display.advance(_now + 1.0)
	var gun: Node2D = _copy.get_node("Arm/Gun")
	check(gun.position.length() < 1500.0 and gun.scale.length() < 20.0 and gun.modulate.r <= 16.0, "the gun is bounded")
	check_eq([_copy.get_node("Name").get(&"text"), _copy.get_script()], ["Ada", null])


func test_a_number_too_large_for_a_node_is_ignored() -> void:
	_pair(_flat_hero)
	for key: String in Channels.of(_copy):
		_display.receive(key, 1e300)
	_display.advance(_now)
	check_eq(_copy.get_node("Arm").get(&"rotation"), 0.0)


func _pair(build: Callable) -> void:
	_build = build
	_original = build.call()
	_capture = Capture.new(_original)
	add_child(_original)
	_copy = build.call()
	add_child(_copy)
	_display = Display.new(_copy)


# Passes the news on as the wire would, and returns it.
func _tell(after := 1.0) -> Dictionary:
	_now += after
	_capture.poll()
	var news: Dictionary = bytes_to_var(var_to_bytes(_capture.take()))
	_kept.merge(news, true)
	for key: String in news:
		_display.receive(key, news[key])
	_display.advance(_now)
	return news


func _late_copy() -> Node:
	var copy: Node = _build.call()
	add_child(copy)
	var display := Display.new(copy)
	for key: String in _kept:
		display.receive(key, _kept[key])
	display.advance(_now)
	return copy


func _check_shown(values: Dictionary[String, Variant]) -> void:
	for path: String in values:
		_original.get_node(path.get_slice(":", 0)).set(path.get_slice(":", 1), values[path])
	_tell()
	for copy: Node in [_copy, _late_copy()]:
		for path: String in values:
			check_eq(copy.get_node(path.get_slice(":", 0)).get(path.get_slice(":", 1)), values[path], path)


func _flat_hero() -> Node:
	var hero := Node2D.new()
	_add(_add(hero, "Arm", Node2D.new()), "Gun", Sprite2D.new()).set(&"hframes", 4)
	_add(hero, "Dust", CPUParticles2D.new())
	_add(hero, "Torch", PointLight2D.new())
	_add(hero, "Health", ProgressBar.new())
	_add(hero, "Name", Label.new()).set(&"text", "Ada")
	var sheets := SpriteFrames.new()
	sheets.add_animation(&"die")
	sheets.set_animation_loop(&"die", false)
	for _frame: int in 3:
		sheets.add_frame(&"die", PlaceholderTexture2D.new())
	_add(hero, "Sprite", AnimatedSprite2D.new()).set(&"sprite_frames", sheets)
	var fall := Animation.new()
	fall.track_set_path(fall.add_track(Animation.TYPE_VALUE), ^"Arm:rotation")
	fall.track_insert_key(0, 0.0, 0.0)
	fall.track_insert_key(0, 1.0, 1.5)
	var library := _loops([&"idle"])
	library.add_animation(&"fall", fall)
	_add_mixer(hero, "Player", AnimationPlayer.new(), library)
	return hero


func _solid_hero() -> Node:
	var hero := CharacterBody3D.new()
	var model := _add(hero, "Model", Node3D.new())
	_add(model, "Mesh", MeshInstance3D.new())
	_add(model, "Lamp", OmniLight3D.new())
	_add(_add(hero, "Pivot", Node3D.new()), "Camera", Camera3D.new())
	var moves := AnimationNodeStateMachine.new()
	moves.add_node(&"run", _clip(&"run"))
	moves.add_node(&"fall", _clip(&"fall"))
	var falling := AnimationNodeStateMachineTransition.new()
	falling.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	falling.advance_expression = "velocity.y == 0"
	moves.add_transition(&"run", &"fall", falling)
	var stance := AnimationNodeTransition.new()
	stance.add_input("high")
	stance.add_input("low")
	var blend := AnimationNodeBlendTree.new()
	var parts := {
		&"moves": moves, &"gait": AnimationNodeBlend2.new(), &"wave": AnimationNodeOneShot.new(), &"stance": stance,
		&"a": _clip(&"run"), &"b": _clip(&"run"), &"c": _clip(&"run"),
	}
	for title: StringName in parts:
		var part: AnimationNode = parts[title]
		blend.add_node(title, part)
	blend.connect_node(&"gait", 0, &"moves")
	blend.connect_node(&"gait", 1, &"a")
	blend.connect_node(&"wave", 0, &"gait")
	blend.connect_node(&"wave", 1, &"b")
	blend.connect_node(&"stance", 0, &"c")
	blend.connect_node(&"stance", 1, &"wave")
	blend.connect_node(&"output", 0, &"stance")
	var tree := AnimationTree.new()
	tree.tree_root = blend
	tree.advance_expression_base_node = ^".."
	_add_mixer(hero, "Tree", tree, _loops([&"run", &"fall"]))
	# Only the original jumps.
	hero.velocity.y = 1.0 if _capture == null else 0.0
	return hero


func _add(parent: Node, title: String, child: Node) -> Node:
	child.name = title
	parent.add_child(child)
	return child


func _add_mixer(parent: Node, title: String, mixer: AnimationMixer, library: AnimationLibrary) -> void:
	mixer.add_animation_library(&"", library)
	mixer.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	_add(parent, title, mixer)


func _loops(titles: Array[StringName]) -> AnimationLibrary:
	var library := AnimationLibrary.new()
	for title: StringName in titles:
		library.add_animation(title, Animation.new())
		library.get_animation(title).loop_mode = Animation.LOOP_LINEAR
	return library


func _clip(title: StringName) -> AnimationNodeAnimation:
	var clip := AnimationNodeAnimation.new()
	clip.animation = title
	return clip
