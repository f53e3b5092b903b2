extends "scenario.gd"
## What first_visit.gd leaves in a database, and second_visit.gd finds there.


## Returns a value of each type of Variant that means something outside its process.
static func every_kind() -> Array:
	var typed_array: Array[int] = [1, 2]
	var typed_dictionary: Dictionary[String, float] = {"a": 0.5}
	return [
		null, true, -7, 9007199254740993, 0.5, 0.1, -INF, "héllo 🎲", &"run", ^"/root/Player:position:x",
		Vector2(1.5, -2), Vector2i(3, -4), Vector3(1, 2, 3.5), Vector3i(-1, 2, 3), Vector4(1, 2, 3, 4), Vector4i(1, 2, 3, 4),
		Rect2(1, 2, 3, 4), Rect2i(1, 2, 3, -4), AABB(Vector3(1, 2, 3), Vector3(4, 5, 6)), Plane(0, 1, 0, 5),
		Transform2D.FLIP_X, Quaternion(0, 1, 0, 0), Basis.FLIP_Y, Transform3D.FLIP_Z, Projection.IDENTITY, Color(1, 0.5, 0.25),
		[1, "a", [null]], typed_array, {2: "b", "a": {"c": 2.5}}, typed_dictionary,
		PackedByteArray([1, 255]), PackedInt32Array([1, -2]), PackedInt64Array([9007199254740993]),
		PackedFloat32Array([0.5]), PackedFloat64Array([0.1]), PackedStringArray(["", "é"]),
		PackedVector2Array([Vector2(1, 2)]), PackedVector3Array([Vector3(1, 2, 3)]),
		PackedVector4Array([Vector4(1, 2, 3, 4)]), PackedColorArray([Color.RED]),
	]


func note_kinds(where: String, stored: Variant) -> void:
	var wanted: Array = every_kind()
	for i: int in wanted.size():
		# The text tells types apart, and == the last digit.
		if var_to_str(stored[i]) != var_to_str(wanted[i]) or stored[i] != wanted[i]:
			push_error("%s holds %s in place of %s" % [where, var_to_str(stored[i]), var_to_str(wanted[i])])
		note(where + " holds the type", typeof(stored[i]))


func note_player() -> void:
	note("account", [client.account.id, client.account.username])
	note("level", client.level)
	var recalled: Dictionary = must(await client.request("recall"))
	note_kinds("the game's save", recalled["kinds"])
	note("wallet", [recalled["wallet"]["gems"], recalled["wallet"]["bag"], recalled["wallet"]["home"]])
	var position: Vector2 = recalled["position"]
	note("position", position.round())
	for property: String in ["gold", "key", "health", "pickups_taken"]:
		note(property, client.me.props[property])
	outcome("the meteor", await cast_meteor())


func cast_meteor() -> TickhallResult:
	return await client.request("ability.use", {"ability": "meteor", "aim": Vector2(100, 80), "at": client.clock.now()})


## Seats ada with a dedicated host, as peer 2.
func host_ada() -> TickhallHost:
	var host: TickhallHost = await open_host()
	var ada: TickhallClient = another_client()
	must(await ada.login("ada", PASSWORD))
	must(await ada.join("arena"))
	await until(func() -> bool: return host.multiplayer.get_peers().has(2))
	return host
