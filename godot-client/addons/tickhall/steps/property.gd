extends RefCounted
## A property of a body or of a node under it, such as "speed" or "Head:rotation:x".

const _SIZES: Dictionary[int, int] = {TYPE_BOOL: 1, TYPE_INT: 1, TYPE_FLOAT: 1, TYPE_VECTOR2: 2, TYPE_VECTOR3: 3}

var name: String
var node: Node
var path: NodePath
## The type of its first value.
var type: int
## The range of each number of an input.
var least: float
var most: float


func _init(body: Node, full_name: String) -> void:
	name = full_name
	var first := full_name.get_slice(":", 0)
	node = body.get_node_or_null(first) if ":" in full_name and not first.is_empty() else null
	path = NodePath(full_name if node == null else full_name.trim_prefix(first)).get_as_property_path()
	if node == null:
		node = body
	type = typeof(node.get_indexed(path))


func exists() -> bool:
	return type != TYPE_NIL or (path.get_subname_count() == 1 and path.get_subname(0) in node)


## How many floats it takes in an input, or zero if it cannot be in one.
func size() -> int:
	return _SIZES.get(type, 0)


## Appends its value to an input's floats. What the wire cannot carry becomes zero.
func append_to(floats: PackedFloat32Array) -> void:
	var value: Variant = node.get_indexed(path) if is_instance_valid(node) else null
	for axis in size():
		var part: float = type_convert(value[axis] if size() > 1 and typeof(value) == type else value, TYPE_FLOAT)
		floats.append(0.0 if is_nan(part) else clampf(part, maxf(least, -1e38), minf(most, 1e38)))


## Sets it from an input's floats, and returns where the next value begins.
func take_from(floats: PackedFloat32Array, at: int) -> int:
	var value: Variant
	var count := 1
	if type == TYPE_FLOAT:
		value = clampf(floats[at], least, most)
	elif type == TYPE_VECTOR2:
		value = Vector2(floats[at], floats[at + 1]).clampf(least, most)
		count = 2
	elif type == TYPE_VECTOR3:
		value = Vector3(floats[at], floats[at + 1], floats[at + 2]).clampf(least, most)
		count = 3
	else:
		value = type_convert(clampf(roundf(floats[at]), ceilf(least), floorf(most)), type)
	if is_instance_valid(node):
		node.set_indexed(path, value)
	return at + count
