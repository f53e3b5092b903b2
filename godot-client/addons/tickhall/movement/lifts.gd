extends RefCounted
## Where the top of each of a level's lifts is at any time.

const _Geometry := preload("geometry.gd")
const _Space := preload("space.gd")
const _Track := preload("track.gd")

const _WALL_SIZE := 6

var decks: Array[_Deck] = []
## The time at which the lifts are drawn, in microseconds since the room's start.
var shown_usec := 0
## The level's box for a player, from the player's position.
var body: Rect2
## Whether a player's own collision shapes stand on a lift, and not [member body].
var are_physical: bool


func _init(geometry: _Geometry, physical: bool) -> void:
	are_physical = physical
	var sizes := PackedFloat32Array(["half_width", "half_height", "offset_x", "offset_y"].map(
		func(key: String) -> float: return geometry.tuning.get(key, 0.0)
	))
	var half := Vector2(sizes[0], sizes[1]) / _Space.UNIT
	body = Rect2(Vector2(sizes[2], sizes[3]) / _Space.UNIT - half, half * 2.0)
	var walls := geometry.walls
	for wall: int in range(0, 0 if geometry.tracks.is_empty() else walls.size(), _WALL_SIZE):
		if walls[wall + 5] < 0:
			var corner := Vector2(walls[wall], walls[wall + 1]) / _Space.UNIT
			decks.append(_Deck.new(geometry.tracks[-walls[wall + 5] - 1], corner, float(walls[wall + 2] - walls[wall]) / _Space.UNIT))


class _Deck:
	var width: float
	## Holds every place of the top.
	var reach: Rect2

	var _track: _Track
	var _from_track: Vector2

	func _init(track: _Track, first_corner: Vector2, how_wide: float) -> void:
		width = how_wide
		_track = track
		_from_track = first_corner - Vector2(track.xs[0], track.ys[0]) / _Space.UNIT
		reach = Rect2(first_corner, Vector2.ZERO)
		for index: int in track.xs.size():
			reach = reach.expand(_from_track + Vector2(track.xs[index], track.ys[index]) / _Space.UNIT)
		reach.size.x += width

	## Returns the top left corner.
	func corner_at(usec: int) -> Vector2:
		_track.place(usec)
		return _from_track + Vector2(_track.x, _track.y) / _Space.UNIT
