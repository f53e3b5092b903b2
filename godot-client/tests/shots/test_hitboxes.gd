extends "res://tests/harness/test_case.gd"
## Shots in a player's game, where hitboxes are as they are drawn.

const Facing := preload("res://addons/tickhall/rules/facing.gd")


func test_a_2d_ray_meets_the_first_hitbox_or_wall_but_no_character() -> void:
	var shooter := _character_2d(Vector2.ZERO)
	var near := _character_2d(Vector2(100, 0))
	var far := _character_2d(Vector2(300, 0))
	var wall := StaticBody2D.new()
	wall.position = Vector2(200, 0)
	add_child(_with_circle(wall, 20.0))
	await get_tree().physics_frame
	var hit := TickhallHitbox2D.intersect_ray(shooter, Vector2.ZERO, Vector2(400, 0))
	check_eq([hit.target, hit.hitbox, hit.position.round(), hit.normal.round()], [near, near.get_node("Box"), Vector2(95, 0), Vector2.LEFT])
	hit.hurt(5)
	(near.get_node("Box").get_child(0) as CollisionShape2D).disabled = true
	hit = TickhallHitbox2D.intersect_ray(shooter, Vector2.ZERO, Vector2(400, 0))
	check_eq([hit.target, hit.hitbox, hit.position.round()], [wall, null, Vector2(180, 0)])
	check_eq(TickhallHitbox2D.intersect_ray(shooter, Vector2(200, 0), Vector2(400, 0)).target, wall, "from inside the wall")
	check_eq(TickhallHitbox2D.intersect_ray(shooter, Vector2.ZERO, Vector2(400, 0), 2).target, far, "with the wall's layer left out")
	check(TickhallHitbox2D.intersect_ray(shooter, Vector2.ZERO, Vector2(0, 400)) == null)
	check(TickhallHitbox2D.intersect_ray(shooter, Vector2.ZERO, Vector2(NAN, 0)) == null)
	var blast := CircleShape2D.new()
	blast.radius = 500.0
	var hits := TickhallHitbox2D.intersect_shape(shooter, Vector2(250, 0), blast, Transform2D.IDENTITY)
	check_eq(hits.map(func(each: TickhallHit2D) -> Node: return each.target), [far])


func test_a_3d_shape_finds_each_target_once_and_none_behind_a_wall() -> void:
	var shooter := _character_3d(Vector3.ZERO)
	var far := _character_3d(Vector3(4, 0, 0))
	var near := _character_3d(Vector3(0, 0, 2))
	_character_3d(Vector3(-4, 0, 0))
	_character_3d(Vector3(9, 0, 0))
	var wall := StaticBody3D.new()
	wall.position.x = -2.0
	add_child(_with_ball(wall, 1.0))
	await get_tree().physics_frame
	var blast := SphereShape3D.new()
	blast.radius = 5.0
	var hits := TickhallHitbox3D.intersect_shape(shooter, Vector3.ZERO, blast, Transform3D.IDENTITY)
	check_eq(hits.map(func(hit: TickhallHit3D) -> Array: return [hit.target, hit.hitbox.name]), [[near, &"Chest"], [far, &"Chest"]])
	check_eq(TickhallHitbox3D.intersect_ray(shooter, Vector3(0, 1, 0), Vector3(20, 1, 0)).hitbox, far.get_node("Head"))


func test_a_past_pose_swings_around_its_carrier_and_takes_a_flip_whole() -> void:
	var carrier := _character_2d(Vector2(7, 7))
	var hitbox: TickhallHitbox2D = carrier.get_node("Box")
	hitbox.position.x = 100.0
	var box := hitbox._box
	box.carrier = carrier
	box.first_turn = 0
	box.record(0)
	carrier.rotation = PI / 2.0
	box.record(1)
	carrier.scale.y = -1.0
	box.record(2)
	check_near(box.pose_at(0.5, 2, Vector3.ZERO).origin.distance_to(Vector3(1, 1, 0).normalized() * 100.0), 0.0, 0.01)
	check_near(box.pose_at(1.5, 2, Vector3.ZERO).origin.distance_to(Vector3(0, 100, 0)), 0.0, 0.01)
	check(box.reach() >= 105.0)


func test_a_hitbox_on_a_rigid_body_asks_for_a_sync() -> void:
	var barrel := RigidBody3D.new()
	var hitbox := TickhallHitbox3D.new()
	barrel.add_child(hitbox)
	check("Add a TickhallSync" in "".join(hitbox._get_configuration_warnings()))
	barrel.add_child(TickhallSync.new())
	check(hitbox._get_configuration_warnings().is_empty())
	barrel.free()


func test_abilities_aim_where_the_model_faces_whichever_node_turns() -> void:
	# What turns, by how much in each frame, and where the player faces after walking along x.
	for row: Array in [["", 0.0, Vector3.LEFT], ["Head", 0.0, Vector3.RIGHT], ["Head", 1.0, Vector3.FORWARD], ["Chest", 0.0, Vector3.LEFT]]:
		var body := _character_3d(Vector3.ZERO)
		body.get_node("Chest").add_child(Camera3D.new())
		var facing := Facing.new()
		facing.watch(body)
		var turning: Node3D = body if row[0] == "" else body.get_node(str(row[0]))
		turning.rotation.y = PI / 2.0
		for _frame in 30:
			turning.rotation.y += row[1]
			body.position.x += 0.1
			facing.watch(body)
		check_eq(facing.forward(body).round() + Vector3.ZERO, row[2], str(row))


func _character_2d(place: Vector2) -> CharacterBody2D:
	var body := CharacterBody2D.new()
	var hitbox := TickhallHitbox2D.new()
	hitbox.name = "Box"
	body.position = place
	body.add_child(_with_circle(hitbox, 5.0))
	add_child(_with_circle(body, 10.0))
	return body


func _with_circle(node: Node, radius: float) -> Node:
	var holder := CollisionShape2D.new()
	holder.shape = CircleShape2D.new()
	holder.shape.set(&"radius", radius)
	node.add_child(holder)
	return node


func _character_3d(place: Vector3) -> CharacterBody3D:
	var body := CharacterBody3D.new()
	body.position = place
	for part: String in ["Head", "Chest"]:
		var hitbox := TickhallHitbox3D.new()
		hitbox.name = part
		hitbox.position.y = 1.0 if part == "Head" else 0.0
		body.add_child(_with_ball(hitbox, 0.2))
	add_child(_with_ball(body, 0.5))
	return body


func _with_ball(node: Node, radius: float) -> Node:
	var holder := CollisionShape3D.new()
	holder.shape = SphereShape3D.new()
	holder.shape.set(&"radius", radius)
	node.add_child(holder)
	return node
