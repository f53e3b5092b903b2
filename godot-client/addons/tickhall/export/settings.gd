@tool
## Reads a level's settings. What it leaves out gets the server's default.

const _COPIED: PackedStringArray = [
	"capacity", "collision_mask", "speed", "acceleration", "friction", "air_control", "gravity",
	"max_fall_speed", "jump_speed", "jump_cut", "air_jumps", "coyote_time", "jump_buffer", "max_slope",
	"speed_check", "bounds_check", "wall_check",
]
## Their defaults differ between 2D and 3D, and zero asks for the default.
const _COPIED_UNLESS_ZERO: PackedStringArray = ["view_distance", "tolerance", "max_horizontal_speed", "max_vertical_speed"]


static func of_level(level: Node) -> Dictionary:
	var settings := {}
	for name in _COPIED + _COPIED_UNLESS_ZERO:
		if name in _COPIED or level.get(name) != 0.0:
			settings[name] = level.get(name)
	return settings
