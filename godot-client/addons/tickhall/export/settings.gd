@tool
## Reads a level's settings. What it leaves out gets the server's default.

const _Nodes := preload("nodes.gd")

const _COPIED: PackedStringArray = [
	"capacity", "collision_mask", "speed", "acceleration", "friction", "air_control", "gravity",
	"max_fall_speed", "jump_speed", "jump_cut", "air_jumps", "coyote_time", "jump_buffer", "max_slope",
	"speed_check", "bounds_check", "wall_check",
]
## Their defaults differ between 2D and 3D, and zero asks for the default.
const _COPIED_UNLESS_ZERO: PackedStringArray = ["view_distance", "tolerance", "max_horizontal_speed", "max_vertical_speed"]


static func of_level(level: Node, dimensions: int) -> Dictionary:
	var settings := {}
	for name in _COPIED + _COPIED_UNLESS_ZERO:
		if name in _COPIED or level.get(name) != 0.0:
			settings[name] = level.get(name)
	if dimensions == 2:
		var size: Vector2 = level.get(&"body_size")
		var offset: Vector2 = level.get(&"body_offset")
		settings.merge(_body(size, offset))
	settings.sort()
	return settings


## Returns the body that is the player in a scene with no TickhallLevel: its only CharacterBody2D.
static func sole_character(root: Node) -> CharacterBody2D:
	var characters := root.find_children("*", "CharacterBody2D", true, false)
	return characters[0] as CharacterBody2D if characters.size() == 1 else null


static func of_character(character: CharacterBody2D) -> Dictionary:
	var settings := {"collision_mask": character.collision_mask}
	var box := box_of(character)
	return settings.merged(_body(box.size, box.get_center())) if box.has_area() else settings


## Returns the box around a character's first shape, from the character's position.
static func box_of(character: CharacterBody2D) -> Rect2:
	for child in character.get_children():
		var holder := child as CollisionShape2D
		if holder != null and holder.shape != null and not holder.disabled:
			var box := _Nodes.transform_2d(holder) * holder.shape.get_rect()
			return Rect2(box.position - _Nodes.transform_2d(character).origin, box.size)
	return Rect2()


static func _body(size: Vector2, offset: Vector2) -> Dictionary:
	return {
		"body_width": _tidy(size.x), "body_height": _tidy(size.y),
		"body_offset_x": _tidy(offset.x), "body_offset_y": _tidy(offset.y),
	}


static func _tidy(length: float) -> float:
	return roundi(length * 1000.0) / 1000.0
