## Reads and restores what a character body touches. Godot has no setter for that, so small moves make it find them again.

const FLOOR := 1
const WALL := 2
const CEILING := 4

# Speeds that reach a surface within one step.
const _PRESS_2D := 30.0
const _PRESS_3D := 0.6


static func of(body: Node) -> int:
	if body is CharacterBody2D:
		var flat: CharacterBody2D = body
		return int(flat.is_on_floor()) * FLOOR | int(flat.is_on_wall()) * WALL | int(flat.is_on_ceiling()) * CEILING
	var solid: CharacterBody3D = body
	return int(solid.is_on_floor()) * FLOOR | int(solid.is_on_wall()) * WALL | int(solid.is_on_ceiling()) * CEILING


## Puts a body somewhere, with contacts. It works only in a physics frame.
static func restore(body: Node, transform: Variant, velocity: Variant, contacts: int, wall_normal: Variant) -> void:
	var mask: int = body.get(&"collision_mask")
	var still: Variant = type_convert(Vector2.ZERO, typeof(velocity))
	# A move that meets nothing forgets the floor, the wall and the platform.
	body.set(&"collision_mask", 0)
	_move(body, transform, still)
	body.set(&"collision_mask", mask)
	if contacts & (WALL | CEILING) != 0:
		var towards: Variant = -wall_normal if contacts & WALL != 0 else still
		if contacts & CEILING != 0:
			towards += body.get(&"up_direction")
		_move(body, transform, towards * (_PRESS_2D if body is Node2D else _PRESS_3D))
	if contacts & FLOOR != 0:
		body.set(&"global_transform", transform)
		body.call(&"apply_floor_snap")
	body.set(&"global_transform", transform)
	body.set(&"velocity", velocity)


static func _move(body: Node, from: Variant, velocity: Variant) -> void:
	body.set(&"global_transform", from)
	body.set(&"velocity", velocity)
	body.call(&"move_and_slide")
