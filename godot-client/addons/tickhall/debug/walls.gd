## Outlines of the walls that the server packed for a level.

const _Space := preload("../movement/space.gd")

const _WALL_SIZE: int = 6


## Returns a closed outline for each wall that is solid at a time and may be within an area.
static func outlines(space: _Space, area: Rect2, usec: int) -> Array[PackedVector2Array]:
	var found: Array[PackedVector2Array] = []
	for wall: int in _near(space, area):
		var part: int = space._walls[wall + 5]
		if part > 0 and not space.is_solid(part - 1, int(usec * _Space.PER_SECOND / 1e6)):
			continue
		var low := Vector2(space._walls[wall], space._walls[wall + 1])
		var size := Vector2(space._walls[wall + 2], space._walls[wall + 3]) - low
		if part < 0:
			var track := space.tracks[-part - 1]
			track.place(usec)
			low += Vector2(track.x - track.xs[0], track.y - track.ys[0])
		var corners: PackedVector2Array = _corners(space._shapes, space._walls[wall + 4], size)
		if not corners.is_empty():
			var to_pixels: Transform2D = Transform2D(0.0, low).scaled(Vector2.ONE / _Space.UNIT)
			found.append(to_pixels * (corners + corners.slice(0, 1)))
	return found


static func _near(space: _Space, area: Rect2) -> Dictionary[int, bool]:
	var grid: PackedInt64Array = space._grid
	var origin := Vector2(grid[0], grid[1])
	var last_cell := Vector2i(grid[3] - 1, grid[4] - 1)
	var first := Vector2i((area.position * _Space.UNIT - origin) / grid[2]).clamp(Vector2i.ZERO, last_cell)
	var last := Vector2i((area.end * _Space.UNIT - origin) / grid[2]).clamp(Vector2i.ZERO, last_cell)
	var walls: Dictionary[int, bool] = {}
	for row: int in range(first.y, last.y + 1):
		for entry: int in range(space._starts[row * grid[3] + first.x], space._starts[row * grid[3] + last.x + 1]):
			walls[space._entries[entry] * _WALL_SIZE] = true
	return walls


# A shape is a list of planes, so its outline is its box with each plane's outside cut off.
static func _corners(shapes: PackedInt32Array, shape: int, size: Vector2) -> PackedVector2Array:
	var corners: PackedVector2Array = [Vector2.ZERO, Vector2(size.x, 0), size, Vector2(0, size.y)]
	for plane: int in range(shape + 3, shape + 3 + shapes[shape] * 3, 3):
		var normal := Vector2(shapes[plane], shapes[plane + 1]) / _Space.NORMAL_ONE
		var kept := PackedVector2Array()
		for i: int in corners.size():
			# The skin keeps a wall with no thickness from being cut away by rounding.
			var from: float = normal.dot(corners[i - 1]) - shapes[plane + 2] - _Space.SKIN
			var to: float = normal.dot(corners[i]) - shapes[plane + 2] - _Space.SKIN
			if (from < 0.0) != (to < 0.0):
				kept.append(corners[i - 1].lerp(corners[i], from / (from - to)))
			if to < 0.0:
				kept.append(corners[i])
		corners = kept
	return corners
