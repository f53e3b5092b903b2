extends "res://tests/harness/test_case.gd"
## What a copy takes from the level's player, and what it does not do.

const Blueprint := preload("res://addons/tickhall/world/blueprint.gd")
const InputUse := preload("res://addons/tickhall/world/input_use.gd")
const RemoteCopy := preload("res://addons/tickhall/world/remote_copy.gd")
const ScriptSurvey := preload("res://addons/tickhall/world/script_survey.gd")

const ACTOR := """
signal died
var acts := 0
func act() -> void:
	acts += 1
"""


func test_a_copy_has_what_the_level_set_on_the_player_but_tells_the_level_nothing() -> void:
	var level := (load("res://tests/world/scenes/dressed.tscn") as PackedScene).instantiate()
	var hero := level.get_node("Knight")
	var copy := Blueprint.new(hero).build()
	level.add_child(copy)
	add_child(level)
	check_eq([copy.get(&"z_index"), copy.get(&"title"), copy.is_in_group(&"red")], [5, "Sir", true])
	check_eq([copy.get(&"board"), copy.get(&"worn")], [level.get_node("Board"), [copy.get_node("Hat")]])
	check_eq(copy.get_node("Body").get(&"flip_v"), true, "a value of an editable child")
	check(not is_same(copy.get_node("Body").get(&"material"), hero.get_node("Body").get(&"material")), "the material is shared")
	check_eq([hero.get_signal_connection_list(&"died").size(), copy.get_signal_connection_list(&"died").size()], [1, 0])
	check_eq(copy.get_node("Hat").get_signal_connection_list(&"hidden").size(), 1, "connections inside the player")
	var late := Blueprint.new(hero).build()
	check_eq(late.get_child_count(), 2, "children, without the one that _ready adds")
	late.free()


func test_a_rigid_copy_neither_falls_nor_has_its_forces_integrated() -> void:
	for body_class: String in ["RigidBody2D", "RigidBody3D", "VehicleBody3D"]:
		var state := "PhysicsDirectBodyState" + body_class.right(2)
		var source := ACTOR + "func _integrate_forces(_state: %s) -> void:\n\tact()" % state
		var bodies: Array[Node] = [_scripted(body_class, source), _scripted(body_class, source), _scripted(body_class, source)]
		add_child(bodies[0])
		RemoteCopy.add(bodies[1], self, false)
		RemoteCopy.add(bodies[2], self, true)
		await eventually(func() -> bool: return bodies[0].get(&"acts") > 3, "the original to fall")
		for copy: Node in bodies.slice(1):
			check_eq([copy.get(&"acts"), copy.get_indexed(^"position:y")], [0, 0.0], body_class)


func test_no_timer_animation_or_outside_signal_makes_a_copy_act_unless_it_knows() -> void:
	var events := _scripted("Node", ACTOR)
	add_child(events)
	for knowledge: String in ["", "var is_remote := false"]:
		var copy := _scripted("Node2D", knowledge + ACTOR)
		var timer := Timer.new()
		var player := AnimationPlayer.new()
		var shot := Animation.new()
		shot.track_set_path(shot.add_track(Animation.TYPE_METHOD), ^".")
		shot.track_insert_key(0, 0.5, {"method": &"act", "args": []})
		var library := AnimationLibrary.new()
		library.add_animation(&"shoot", shot)
		player.add_animation_library(&"", library)
		player.callback_mode_method = AnimationMixer.ANIMATION_CALLBACK_MODE_METHOD_IMMEDIATE
		copy.add_child(timer)
		copy.add_child(player)
		timer.timeout.connect(Callable(copy, &"act"))
		player.animation_finished.connect(Callable(copy, &"act").unbind(1))
		events.connect(&"died", Callable(copy, &"act"))
		RemoteCopy.add(copy, self, false)
		timer.timeout.emit()
		events.emit_signal(&"died")
		player.play(&"shoot")
		for _step: int in 4:
			player.advance(0.4)
		await frames()
		check_eq(copy.get(&"acts"), 0 if knowledge.is_empty() else 4)
		check(shot.track_is_enabled(0), "the original's animation was changed")


func test_a_copy_brings_no_flat_sound_or_crosshair_and_does_not_become_the_player() -> void:
	var global := _scripted("Node", "var player: Node")
	global.name = &"Global"
	global.set(&"player", self)
	get_tree().root.add_child(global)
	var copy := _scripted("Node3D", 'func _ready() -> void:\n\tget_node("/root/Global").set("player", self)')
	var flat := AudioStreamPlayer.new()
	var placed := AudioStreamPlayer3D.new()
	var crosshair := TextureRect.new()
	for part: Node in [flat, placed, crosshair]:
		copy.add_child(part)
	RemoteCopy.add(copy, self, false)
	check_eq([flat.volume_db, placed.volume_db, crosshair.visible, global.get(&"player")], [-80.0, 0.0, false, self])
	global.free()


func test_a_script_is_stopped_if_it_would_obey_the_watcher_or_draw_from_what_a_copy_lacks() -> void:
	var cases: Dictionary[String, bool] = {
		"look_at(get_global_mouse_position())": true,
		'print("#", Input.mouse_mode)': true,
		"(get_parent() as CharacterBody2D).call_deferred(&'set', &'a', steer)\nvar steer := 0": true,
		"visible = (get_parent() as CharacterBody2D).is_on_floor()": true,
		"scale.x = facing\nvar facing := 1.0": true,
		'print("Input") # Input': false,
		"rotation = (get_parent() as CharacterBody2D).velocity.angle()": false,
	}
	for line: String in cases:
		var hero := _scripted("CharacterBody2D", 'var facing := 1.0\nfunc steer() -> float:\n\treturn Input.get_axis("ui_left", "ui_right")')
		var part := _scripted("Node2D", "func _process(_delta: float) -> void:\n\t" + line)
		hero.add_child(part)
		var survey := ScriptSurvey.new(hero)
		check_eq(survey.stops(part), cases[line], line)
		check_eq(survey.repeats(&"rotation"), line.begins_with("rotation"), line)
		hero.free()


func test_a_script_that_cannot_be_read_counts_as_reading_input() -> void:
	check(InputUse.reads_input(GDScript.new()))


func test_the_inspectors_choices_do_not_ask_a_look_for_its_own_properties() -> void:
	var look: TickhallLook = _scripted("TickhallLook", "var asked := 0\nfunc _validate_property(_one: Dictionary) -> void:\n\tasked += 1")
	var hero := Sprite2D.new()
	hero.add_child(look)
	check(".:modulate" in look._choices() and ".:texture" not in look._choices(), "the choices")
	check_eq(look.get(&"asked"), 0)
	hero.free()


func _scripted(base: String, source: String) -> Node:
	var script := GDScript.new()
	script.source_code = '@tool\n@warning_ignore_start("unused_signal")\nextends %s\n%s\n' % [base, source]
	script.reload()
	return script.new()
