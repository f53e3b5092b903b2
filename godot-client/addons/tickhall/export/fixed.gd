@tool
## Rounds places to the level file's integers, which count thousandths.

const ONE := 1000
# Twice what a server takes: it refuses such a level by name, and nothing wraps.
const _LIMIT := 2e9


static func length(value: float) -> int:
	return roundi(clampf(value * ONE, -_LIMIT, _LIMIT))


static func points_2d(points: PackedVector2Array) -> Array[int]:
	var numbers: Array[int] = []
	for point in points:
		numbers.append_array([length(point.x), length(point.y)])
	return numbers


static func points_3d(points: PackedVector3Array) -> Array[int]:
	var numbers: Array[int] = []
	for point in points:
		numbers.append_array([length(point.x), length(point.y), length(point.z)])
	return numbers


## Returns the convex outline of [param points], clockwise on the screen. It is
## found after rounding, which could otherwise put a dent into a convex shape.
static func hull(points: PackedVector2Array) -> Array[int]:
	var sorted: Array[Vector2i] = []
	for point in points:
		sorted.append(Vector2i(length(point.x), length(point.y)))
	sorted.sort()
	var numbers: Array[int] = []
	if sorted.is_empty() or sorted[0] == sorted[-1]:
		return numbers
	for side in 2:
		var chain: Array[Vector2i] = []
		for point in sorted:
			while chain.size() > 1 and _turn(chain[-2], chain[-1], point) <= 0:
				chain.pop_back()
			chain.append(point)
		for i in chain.size() - 1:
			numbers.append_array([chain[i].x, chain[i].y])
		sorted.reverse()
	return numbers


static func _turn(a: Vector2i, b: Vector2i, c: Vector2i) -> int:
	return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x)
