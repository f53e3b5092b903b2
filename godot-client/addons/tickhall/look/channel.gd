@tool
extends RefCounted
## One value of one node that says how the node looks, such as a sprite's flip_h.

enum _Glide { NONE, STRAIGHT, ANGLE, SCALE }

const _CLOSE_ENOUGH: float = 0.002

var node: Node
var property: StringName
## Such as "Sprite:flip_h", from the root.
var path: String
## Whether it travels under its path, and is stated even if it never changes.
var is_named: bool = false
## Whether [method read] only gets the property, which saves a call in each poll.
var is_plain: bool = true
## Whether [method read] gives the same for as long as the property does, though it is not plain.
var follows_property: bool = false
var glide: _Glide = _Glide.NONE
## What is shown is clamped to these, if they are set.
var least: Variant
var most: Variant

## What copies have now.
var known: Variant
## The sender's: the value at the last poll, and the one that a late joiner would get.
var seen: Variant
var sent: Variant
var sent_at: float = -INF


func _init(whose: Node, which: StringName, how: _Glide = _Glide.NONE, low: Variant = null, high: Variant = null) -> void:
	node = whose
	property = which
	glide = how
	least = low
	most = high


## Its name on the wire. A digest is short, however deep the node is.
func key() -> String:
	return path if is_named else "~" + Marshalls.raw_to_base64(path.md5_buffer()).left(6)


## Returns null while there is nothing to tell.
func read() -> Variant:
	return node.get(property)


## Takes only what [method admit] has returned.
func write(value: Variant) -> void:
	node.set(property, value)


## Returns what may be shown for a value from another machine, or null for nothing.
func admit(value: Variant) -> Variant:
	return bounded(value) if typeof(value) == typeof(read()) else null


func bounded(value: Variant) -> Variant:
	# A node keeps 32 bits, in which a float that is finite here may not be.
	if not _parts(value).is_finite():
		return null
	if least == null:
		return value
	return clamp(value, least, most) if value is float or value is int else _clamped(value)


## Whether a change is too small to be seen.
func is_near(a: Variant, b: Variant) -> bool:
	if glide == _Glide.NONE or typeof(a) != typeof(b) or a == null:
		return is_same(a, b)
	return _parts(a - b).length() < _CLOSE_ENOUGH


## Returns the value that is [param share] of the way. A scale never passes through zero, so a flip is at once.
func between(from: Variant, to: Variant, share: float) -> Variant:
	if share >= 1.0 or typeof(from) != typeof(to):
		return to
	if glide == _Glide.SCALE and _parts(from).sign() != _parts(to).sign():
		return to
	if glide != _Glide.ANGLE:
		return lerp(from, to, share)
	var start: Vector4 = _parts(from)
	var end: Vector4 = _parts(to)
	if to is float:
		return lerp_angle(start.x, end.x, share)
	var turned: Quaternion = Quaternion.from_euler(Vector3(start.x, start.y, start.z))
	return turned.slerp(Quaternion.from_euler(Vector3(end.x, end.y, end.z)), share).get_euler()


func _clamped(value: Variant) -> Variant:
	var low: float = least
	var high: float = most
	var parts: Vector4 = _parts(value).clampf(low, high)
	match typeof(value):
		TYPE_VECTOR2:
			return Vector2(parts.x, parts.y)
		TYPE_VECTOR3:
			return Vector3(parts.x, parts.y, parts.z)
		TYPE_COLOR:
			return Color(parts.x, parts.y, parts.z, parts.w)
	return value


static func _parts(value: Variant) -> Vector4:
	match typeof(value):
		TYPE_FLOAT:
			var number: float = value
			return Vector4(number, 0.0, 0.0, 0.0)
		TYPE_VECTOR2:
			var flat: Vector2 = value
			return Vector4(flat.x, flat.y, 0.0, 0.0)
		TYPE_VECTOR3:
			var solid: Vector3 = value
			return Vector4(solid.x, solid.y, solid.z, 0.0)
		TYPE_COLOR:
			var color: Color = value
			return Vector4(color.r, color.g, color.b, color.a)
	return Vector4.ZERO
