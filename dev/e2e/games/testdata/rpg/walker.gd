extends "res://tests/user.gd"
## Steers the hero with the actions that the keys would press, and finds its way around the scenery.

const _CELL := 20.0
const _WALLS := 1

var _grid := AStarGrid2D.new()
var _mapped: String


func hero() -> Hero:
	return get_tree().current_scene.get_node("Hero")


## Waits until the player plays in a level.
func arrive(level: String) -> void:
	await until(func() -> bool: return is_in(level))


func is_in(level: String) -> bool:
	var scene := get_tree().current_scene
	return Tickhall.state == TickhallClient.State.PLAYING and Tickhall.level == level and scene != null and scene.scene_file_path == Tickhall.scene


func walk_to(spot_name: String) -> void:
	var spot: Spot = get_tree().get_nodes_in_group(Spot.GROUP).filter(func(found: Node) -> bool: return found.name == spot_name).front()
	# A dash or a correction may carry the hero past it, so this ends only when they stand there.
	while true:
		if hero().global_position.distance_to(spot.global_position) > Spot.REACH * 0.7 or Spot.nearest_to(hero()) != spot:
			await step_toward(spot.global_position)
			continue
		hold(Vector2.ZERO)
		var is_prompted := _shown("Label", func(found: Label) -> bool: return found.text.ends_with(spot.prompt)) != null
		if is_prompted and hero().velocity.is_zero_approx():
			return
		await get_tree().process_frame


func leave_for_town() -> void:
	var level := Tickhall.level
	var exit: Vector2 = (get_tree().current_scene.get_node("Exit") as Node2D).global_position
	while is_in(level):
		await step_toward(exit)
	hold(Vector2.ZERO)
	await arrive("town")


## Holds the keys that lead to [param goal] for one frame, and dashes on a long way.
func step_toward(goal: Vector2) -> void:
	_map()
	var here := hero().global_position
	var path := _grid.get_point_path(_cell_of(here), _cell_of(goal))
	hold(here.direction_to(path[2] if path.size() > 3 else goal))
	if path.size() > 12 and not Input.is_action_pressed("dash"):
		Input.action_press("dash")
	else:
		Input.action_release("dash")
	await get_tree().process_frame


func hold(direction: Vector2) -> void:
	var strengths: Dictionary[String, float] = {"left": -direction.x, "right": direction.x, "up": -direction.y, "down": direction.y}
	for action in strengths:
		if strengths[action] > 0.0:
			Input.action_press(action, strengths[action])
		else:
			Input.action_release(action)


func _cell_of(point: Vector2) -> Vector2i:
	return Vector2i((point / _CELL).round()).clamp(Vector2i.ZERO, _grid.region.end - Vector2i.ONE)


# A cell at a wall is costly and not solid, since the hero may stand in it.
func _map() -> void:
	if _mapped == Tickhall.level:
		return
	_mapped = Tickhall.level
	var level: TickhallLevel = get_tree().current_scene.get_node("TickhallLevel")
	_grid.region = Rect2i(Vector2i.ZERO, Vector2i(level.bounds.size / _CELL))
	_grid.cell_size = Vector2(_CELL, _CELL)
	_grid.update()
	var room := CircleShape2D.new()
	room.radius = _CELL
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = room
	query.collision_mask = _WALLS
	var space := hero().get_world_2d().direct_space_state
	for x in _grid.region.size.x:
		for y in _grid.region.size.y:
			query.transform = Transform2D(0.0, Vector2(x, y) * _CELL)
			_grid.set_point_weight_scale(Vector2i(x, y), 1.0 if space.intersect_shape(query, 1).is_empty() else 50.0)
