extends "res://tests/harness/test_case.gd"

const Alone := preload("res://addons/tickhall/steps/alone.gd")
const Careless := preload("careless.gd")
const Document := preload("res://addons/tickhall/export/document.gd")
const Payload := preload("res://addons/tickhall/movement/payload.gd")
const PlatformCheck := preload("res://addons/tickhall/steps/platform_check.gd")
const Recorder := preload("recorder.gd")
const StepCheck := preload("res://addons/tickhall/steps/step_check.gd")

const RATE := "physics/common/physics_ticks_per_second"


func after_each() -> void:
	Input.action_release(&"ui_right")
	Input.action_release(&"ui_up")
	ProjectSettings.set_setting(RATE, 60)


func test_what_cannot_be_replayed_is_named_with_its_line() -> void:
	var body := Careless.new()
	var found := Array(StepCheck.problems_of(body)).map(func(problem: String) -> String: return problem.get_slice("careless.gd:", 1).get_slice(" in a step", 0))
	body.free()
	check_eq(found, [
		"13 uses Input.get_axis", "17 uses .is_stopped", "18 uses await",
		"22 uses randi", "22 uses Time.get_ticks_msec", "23 uses create_timer", "23 uses await",
	])


func test_a_floor_under_a_lift_is_told_to_give_the_lift_its_shapes() -> void:
	var lift := TickhallLift3D.new()
	var deck := StaticBody3D.new()
	var rider := CharacterBody3D.new()
	for body: Node3D in [deck, rider]:
		var holder := CollisionShape3D.new()
		holder.shape = BoxShape3D.new()
		body.add_child(holder)
	lift.name = "Hoist"
	lift.sync_to_physics = false
	lift.add_child(deck)
	rider.position.y = 1.05
	add_child(lift)
	add_child(rider)
	var platform_check := PlatformCheck.new()
	var said := PackedStringArray()
	for _frame in 8:
		await get_tree().physics_frame
		lift.position.x += 0.01
		said.append_array(platform_check.problems_at(rider))
	check(said.size() == 1 and "give its shapes to the lift Hoist itself" in said[0], str(said))


func test_an_input_that_a_game_makes_holds_nothing() -> void:
	Input.action_press(&"ui_right")
	var body := Recorder.new()
	add_child(body)
	body._tickhall_step(TickhallInput.new(), 1.0 / 60.0)
	check_eq([body.steps, body.pushed, body.axis], [1, Vector2.ZERO, 0.0])


func test_a_stick_reads_as_it_does_from_input() -> void:
	add_child(Alone.new())
	var body := Recorder.new()
	add_child(body)
	for tilt: Vector2 in [Vector2(0.1, 0.0), Vector2(0.6, 0.3), Vector2(1.0, 1.0)]:
		Input.action_press(&"ui_right", tilt.x)
		Input.action_press(&"ui_up", tilt.y)
		var before := body.steps
		await eventually(func() -> bool: return body.steps > before)
		check_near(body.pushed.distance_to(Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")), 0.0, 0.01)
		check_near(body.axis, Input.get_axis(&"ui_left", &"ui_right"), 0.003)


func test_typing_outside_the_bodys_viewport_holds_no_action() -> void:
	add_child(Alone.new())
	var body := Recorder.new()
	var view := SubViewport.new()
	view.add_child(body)
	add_child(view)
	var dialog := AcceptDialog.new()
	Input.action_press(&"ui_right")
	for holder: Node in [Control.new(), dialog]:
		await eventually(func() -> bool: return body.axis == 1.0, "a move")
		var field := LineEdit.new()
		holder.add_child(field)
		add_child(holder)
		if holder == dialog:
			dialog.popup_centered()
		field.grab_focus()
		await eventually(func() -> bool: return body.axis == 0.0, "a stop under a " + holder.get_class())
		holder.call(&"hide")
	await eventually(func() -> bool: return body.axis == 1.0, "a move once the dialog is shut")


func test_a_copy_of_another_player_takes_no_step() -> void:
	add_child(Alone.new())
	var own := Recorder.new()
	var copy := Recorder.new()
	copy.set_meta(&"tickhall_entity", TickhallEntity.new(TickhallEntity._Trajectory.new(1, TickhallEntity._Trajectory._Playhead.new())))
	add_child(own)
	add_child(copy)
	await eventually(func() -> bool: return own.steps > 1)
	check_eq(copy.steps, 0)


func test_the_wire_matches_the_golden_bytes() -> void:
	var golden: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://tests/golden/steps.json"))
	var idle := PackedInt32Array([0, 0]).to_byte_array()
	var busy := PackedInt32Array([1000 | 1 << 16 | 1 << 24, 7, 2 | 0xffff << 8 | 3 << 24]).to_byte_array() + PackedFloat32Array([0.5]).to_byte_array()
	check_eq(Payload.steps(300, [idle, idle, busy]).hex_encode(), golden.steps)
	var items := []
	var rest := Payload.take_scripted(str(golden.update).hex_decode(), func(kind: int, step: int, bytes: PackedByteArray) -> void:
		items.append([kind, step, bytes.get_string_from_utf8()]))
	check_eq(items, [[Payload.Item.LAYOUT, 0, "{}"], [Payload.Item.BODY, 300, "abc"]])
	check_eq(Payload.items(rest), [PackedInt64Array([Payload.Item.TRAITS, 0, 0, 1])] as Array[PackedInt64Array])


func test_the_export_names_what_a_scripted_level_cannot_have() -> void:
	for suffix: String in ["2D", "3D"]:
		var root: Node = ClassDB.instantiate("Node" + suffix)
		var level := TickhallLevel.new()
		level.mode = "scripted"
		var world := TickhallWorld.new()
		world.player = ClassDB.instantiate("CharacterBody" + suffix)
		var platform: Node = ClassDB.instantiate("AnimatableBody" + suffix)
		platform.name = "Platform"
		for node: Node in [level, world, world.player, platform, ClassDB.instantiate("StaticBody" + suffix)]:
			root.add_child(node, true)
		ProjectSettings.set_setting(RATE, 120)
		var document := Document.new(root)
		document.build()
		var lines := document.warnings.lines
		root.free()
		if check_eq(lines.size(), 3, "\n".join(lines)):
			check("Rename its _physics_process to _tickhall_step" in lines[0], lines[0])
			check("Physics Ticks per Second to 60" in lines[1], lines[1])
			check(lines[2].begins_with("Platform:") and "use a TickhallLift%s for" % suffix.trim_prefix("2D") in lines[2], lines[2])


func test_a_listed_property_that_steps_predict_is_not_overwritten_and_still_signals() -> void:
	var listed := CharacterBody2D.new()
	var sync := TickhallSync.new()
	sync.properties = ["max_slides", "z_index"]
	listed.add_child(sync)
	add_child(listed)
	var changes: Array[String] = []
	sync.changed.connect(changes.append)
	sync._leave_to_steps(["max_slides"])
	listed.max_slides = 2
	for path in sync.properties:
		sync._on_property_changed(path, 3)
		sync._tell_predicted_changes()
	check_eq([listed.max_slides, listed.z_index, changes], [2, 3, ["max_slides", "z_index"]])
