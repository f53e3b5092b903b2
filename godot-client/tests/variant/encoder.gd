extends "res://tests/harness/driven.gd"
## Gives the Go tests of internal/protocol/variant the bytes that Godot makes for each
## kind of value, and what Godot reads from the bytes in its arguments.


func run(args: PackedStringArray) -> void:
	var values := _values()
	var encoded := {}
	for key: String in values:
		encoded[key] = var_to_bytes(values[key]).hex_encode()
	var read: Array[String] = []
	for hex in args:
		read.append(var_to_str(bytes_to_var(hex.hex_decode())).replace("\n", ""))
	emit("values", {"encoded": encoded, "read": read})


func _values() -> Dictionary:
	var typed_array: Array[int] = [1, 2]
	var typed_dictionary: Dictionary[String, float] = {"a": 0.5}
	var typed_values: Dictionary[Variant, int] = {"a": 1}
	var of_objects: Array[Node] = []
	return {
		"null": null,
		"true": true,
		"int": -7,
		"wide int": 9007199254740993,
		"float": 0.5,
		"wide float": 0.1,
		"infinity": INF,
		"empty string": "",
		"string": "héllo 🎲",
		"string name": &"run",
		"vector2": Vector2(1.5, -2),
		"vector2i": Vector2i(3, -4),
		"vector3": Vector3(1, 2, 3.5),
		"vector3i": Vector3i(-1, 2, 3),
		"color": Color(1, 0.5, 0.25, 1),
		"bytes": PackedByteArray([1, 2, 255]),
		"array": [1, "a", [null]],
		"dictionary": {"a": 1, "b": {"c": 2.5}},
		"int keys": {2: "b", 1: "a"},
		"name keys": {&"item_name": &"sword", &"count": 2.0, &"where": Vector2i(1, 2), &"extra": [0]},
		"typed array": typed_array,
		"typed dictionary": typed_dictionary,
		"typed values": typed_values,
		"node path": ^"/root/Player:position:x",
		"rect2": Rect2(1, 2, 3, 4),
		"rect2i": Rect2i(1, 2, 3, -4),
		"transform2d": Transform2D.IDENTITY,
		"vector4": Vector4(1, 2, 3, 4),
		"vector4i": Vector4i(1, 2, 3, 4),
		"plane": Plane(0, 1, 0, 5),
		"quaternion": Quaternion.IDENTITY,
		"aabb": AABB(Vector3(1, 2, 3), Vector3(4, 5, 6)),
		"basis": Basis.IDENTITY,
		"transform3d": Transform3D.IDENTITY,
		"projection": Projection.IDENTITY,
		"int32s": PackedInt32Array([1, -2]),
		"int64s": PackedInt64Array([9007199254740993]),
		"float32s": PackedFloat32Array([0.5]),
		"float64s": PackedFloat64Array([0.1]),
		"strings": PackedStringArray(["", "abc", "é"]),
		"vector2s": PackedVector2Array([Vector2(1, 2), Vector2(3, 4)]),
		"vector3s": PackedVector3Array([Vector3(1, 2, 3)]),
		"colors": PackedColorArray([Color.RED]),
		"vector4s": PackedVector4Array([Vector4(1, 2, 3, 4)]),
		"refused object": [self],
		"refused objects": of_objects,
		"refused rid": RID(),
		"refused callable": run,
		"refused signal": script_changed,
	}
