extends "res://tests/harness/test_case.gd"
## A player's body on the server, in a 3D level whose mode is reported.

const BodyMaker := preload("res://addons/tickhall/room/body_maker.gd")
const Walls := preload("res://addons/tickhall/shots/walls.gd")


func test_its_abilities_stop_at_a_wall() -> void:
	var body := _add_body()
	var wall := StaticBody3D.new()
	var holder := CollisionShape3D.new()
	holder.shape = BoxShape3D.new()
	wall.add_child(holder)
	wall.position.x = 5.0
	add_child(wall)
	await get_tree().physics_frame
	var stop: Vector3 = type_convert(Walls.stop_ability(body, Vector3.ZERO, Vector3(10, 0, 0)), TYPE_VECTOR3)
	check_near(stop.x, 4.5, 0.01)


func test_its_camera_arm_rests() -> void:
	var body := _add_body()
	check(not body.get_node("CameraArm").is_physics_processing_internal())
	check(body.get_node("ShieldArm").is_physics_processing_internal())


func _add_body() -> Node3D:
	var original := CharacterBody3D.new()
	for title: String in ["CameraArm", "ShieldArm"]:
		var arm := SpringArm3D.new()
		var carried: Node = Camera3D.new() as Node if title == "CameraArm" else Area3D.new() as Node
		arm.name = title
		arm.add_child(carried)
		original.add_child(arm)
		arm.owner = original
		carried.owner = original
	var scene := PackedScene.new()
	scene.pack(original)
	original.free()
	var level := Node3D.new()
	add_child(level)
	var maker := BodyMaker.new(level, {"dimensions": 3, "mode": "reported", "body_size": Vector3.ONE, "body_offset": Vector3.ZERO})
	maker._scenes["player"] = scene
	var body: Node3D = maker.make_player(TickhallPlayer.new())
	maker.add(body, Vector3.ZERO)
	return body
