@tool
## The channels that place a part on its root, and that mirror the root.

const _Channel := preload("channel.gd")

# How far a part may be moved, in pixels and in metres, and by how much it may grow.
const _REACH_2D: float = 1024.0
const _REACH_3D: float = 16.0
const _GROWTH: float = 8.0
# Godot cannot invert a transform of no size.
const _SMALLEST: float = 1e-3


static func of_part(part: Node, root: Node) -> Array[_Channel]:
	var reach := _length(part.get(&"position")) + (_REACH_3D if part is Node3D else _REACH_2D)
	var place := _Channel.new(part, &"position", _Channel._Glide.STRAIGHT, -reach, reach)
	if part.get(&"top_level") and (part is Node3D) == (root is Node3D):
		place = _Offset.new(part, root, reach)
	if part is VehicleWheel3D:
		return [place, _Channel.new(part, &"steering", _Channel._Glide.ANGLE)]
	return [place, _Channel.new(part, &"rotation", _Channel._Glide.ANGLE), _Scale.new(part)]


static func of_root(root: Node) -> _Channel:
	return _Mirror.new(root) if root is Node2D else _Scale.new(root)


## Returns a node's global rotation. Godot reads a node that is flipped left to right as turned by half
## and flipped upside down, and a copy would spin to get there, so this counts the flip as no turn.
static func heading(node: Node) -> Variant:
	if node is Node2D and (node as Node2D).global_transform.determinant() < 0.0:
		var turned := wrapf((node as Node2D).global_rotation + PI, -PI, PI)
		return 0.0 if is_zero_approx(turned) else turned
	return node.get(&"global_rotation")


static func _length(vector: Variant) -> float:
	return _Channel._parts(vector).length()


class _Scale extends _Channel:
	func _init(whose: Node) -> void:
		var size := _parts(whose.get(&"scale")).abs()
		var largest := _GROWTH * maxf(size[size.max_axis_index()], 1.0)
		super(whose, &"scale", _Glide.SCALE, -largest, largest)

	func write(value: Variant) -> void:
		if value is not Vector3:
			super(value)
			return
		var size: Vector3 = value
		for axis: int in 3:
			size[axis] = _SMALLEST if absf(size[axis]) < _SMALLEST else size[axis]
		super(size)


## The scale of a 2D root, in which any flip is one of x. It goes with [method heading].
class _Mirror extends _Scale:
	func _init(whose: Node) -> void:
		super(whose)
		is_plain = false
		follows_property = true

	func read() -> Variant:
		var size := (node as Node2D).scale
		return Vector2(absf(size.x) * signf(size.x * size.y), absf(size.y))

	func write(value: Variant) -> void:
		var flat: Node2D = node
		if flat.scale.y < 0.0:
			flat.rotation = wrapf(flat.rotation + PI, -PI, PI)
		flat.scale = value


## The rotation of a root whose entity has none, as in a top_down level.
class _Heading extends _Channel:
	func _init(whose: Node) -> void:
		super(whose, &"rotation", _Glide.ANGLE)
		is_plain = whose is not Node2D

	func read() -> Variant:
		if is_plain or (node as Node2D).scale.y >= 0.0:
			return super()
		return wrapf((node as Node2D).rotation + PI, -PI, PI)


## Where a top_level part is, from the root. From the first value on, a copy's part goes with its root.
class _Offset extends _Channel:
	var _root: Node
	var _first: Variant

	func _init(part: Node, root: Node, reach: float) -> void:
		super(part, &"position", _Glide.STRAIGHT, -reach, reach)
		is_plain = false
		_root = root
		_first = part.get(property)

	# A trail stays at the origin, and then its offset is no news.
	func read() -> Variant:
		if node.get(property) == _first or not _root.is_inside_tree():
			return null
		return node.get(property) - _root.get(&"global_position")

	func admit(value: Variant) -> Variant:
		return bounded(value) if typeof(value) == typeof(_first) else null

	func write(value: Variant) -> void:
		node.set(property, _root.get(&"global_position") + value)
