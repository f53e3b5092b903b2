@tool
## Builds the content of a level file from a scene that is outside the tree.

const _Body := preload("body.gd")
const _Bounds := preload("bounds.gd")
const _Fixed := preload("fixed.gd")
const _Losses := preload("losses.gd")
const _Marks := preload("marks.gd")
const _Movers := preload("movers.gd")
const _Nodes := preload("nodes.gd")
const _Scripted := preload("scripted.gd")
const _Settings := preload("settings.gd")
const _Shapes := preload("shapes_2d.gd")
const _Tiles := preload("tiles.gd")
const _Warnings := preload("warnings.gd")

var warnings: _Warnings

var _root: Node
var _level: Node
var _player: Node
var _is_scripted := false
var _nodes: Array[Node]
var _movers: _Movers
var _shapes: _Shapes


## Adds the scene tiles to [param root].
func _init(root: Node) -> void:
	_root = root
	_level = _Nodes.settings_node(root)
	var world := _Body.world_of(root)
	_player = null if world == null else world.get(&"player")
	warnings = _Warnings.new(root)
	_nodes = _Nodes.all(root)
	var visited := 0
	while visited < _nodes.size():
		if _nodes[visited] is TileMapLayer:
			for placed in _Tiles.place_scenes(_nodes[visited] as TileMapLayer, warnings):
				_nodes.append_array(_Nodes.all(placed))
		visited += 1
	_movers = _Movers.new(_nodes)


func build() -> Dictionary:
	var dimensions := _Nodes.dimensions_of(_root)
	var content := {"dimensions": dimensions, "mode": "reported", "settings": {}}
	if _level != null:
		content.mode = _level.get(&"mode")
		content.settings = _Settings.of_level(_level)
	var settings: Dictionary = content.settings
	if dimensions == 2:
		settings.merge(_Body.new(_root).settings(), true)
	settings.sort()
	_is_scripted = content.mode == "scripted"
	if content.mode == "reported":
		_add_teleports(content)
	elif _is_scripted:
		_add_start(content)
		_warn_of_scripted()
	content.merge(_world_2d() if dimensions == 2 else _world_3d())
	content.nodes = _Marks.new(_root, dimensions, _shapes, warnings).encode(_nodes)
	var losses := _Losses.new(_level, _movers, warnings)
	for node in _nodes:
		losses.inspect(node)
	return content


# A file that names no teleports allows none, so even the default is written.
func _add_teleports(content: Dictionary) -> void:
	var teleports: Variant = _level.get(&"teleports") if _level != null else "known"
	content.settings.teleports = teleports if teleports != null else "none"
	_add_start(content)


func _add_start(content: Dictionary) -> void:
	for node in _nodes:
		var player: Variant = node.get(&"player") if _Nodes.is_a(node, "TickhallWorld") else null
		if player is Node2D and content.dimensions == 2:
			var flat: Node2D = player
			content.start = _Fixed.points_2d([_Nodes.transform_2d(flat).origin])
		elif player is Node3D and content.dimensions == 3:
			var solid: Node3D = player
			content.start = _Fixed.points_3d([_Nodes.transform_3d(solid).origin])


func _warn_of_scripted() -> void:
	for problem in _Scripted.problems_of(_root):
		warnings.add(_level, problem)
	for node in _nodes:
		var advice := _Scripted.platform_advice(node, _movers)
		if not advice.is_empty():
			warnings.add(node, advice)


func _world_2d() -> Dictionary:
	var bounds: Rect2 = _level.get(&"bounds") if _level != null else Rect2()
	if not bounds.has_area():
		bounds = _Bounds.around_2d(_nodes)
	_shapes = _Shapes.new(bounds, warnings)
	var walls: Array[Dictionary] = []
	var tiles: Array[Dictionary] = []
	for node in _nodes:
		if node is TileMapLayer and _Tiles.can_collide(node as TileMapLayer):
			var layer := _Tiles.new(node as TileMapLayer, warnings).encode()
			if not layer.is_empty() and _stands_still(node):
				tiles.append({"path": _Nodes.path_of(node, _root)}.merged(layer))
		elif node is PhysicsBody2D and not _Nodes.is_a(node, "TickhallLift") and _stands_still(node):
			var body := node as StaticBody2D
			if not _Nodes.is_a(body, "TickhallWall") and not _is_switched_off(body):
				walls.append({"path": _Nodes.path_of(body, _root), "shapes": _shapes.of(body)})
	var by_path := func(a: Dictionary, b: Dictionary) -> bool: return a.path < b.path
	walls.sort_custom(by_path)
	tiles.sort_custom(by_path)
	return {"bounds": _Fixed.points_2d([bounds.position, bounds.end]), "walls": walls, "tiles": tiles}


func _world_3d() -> Dictionary:
	var bounds: AABB = _level.get(&"bounds_3d") if _level != null else AABB()
	if not bounds.has_volume():
		bounds = _Bounds.around_3d(_nodes)
	_shapes = _Shapes.new(Rect2(), warnings)
	if not _is_scripted:
		_warn_of_3d_collision()
	return {"bounds": _Fixed.points_3d([bounds.position, bounds.end])}


func _warn_of_3d_collision() -> void:
	for node in _nodes:
		var is_body := node is PhysicsBody3D and node is not CharacterBody3D
		if is_body or node is GridMap or (node is CSGShape3D and (node as CSGShape3D).use_collision):
			warnings.add(node, "3D collision is left out, which %s; the server checks speed and bounds, and the game's physics does the rest"
					% _Warnings.HARMLESS)


func _stands_still(node: Node) -> bool:
	var cause := _movers.cause(node)
	if cause != _Movers._Cause.NONE and not _is_part_of_player(node) and not _is_scripted:
		warnings.add(node, _Movers.wall_advice(cause))
	return cause == _Movers._Cause.NONE


func _is_part_of_player(node: Node) -> bool:
	return _player != null and (_player == node or _player.is_ancestor_of(node))


# The engine takes a body out of physics while its process mode is disabled.
static func _is_switched_off(body: StaticBody2D) -> bool:
	var node: Node = body
	while node != null and node.process_mode == Node.PROCESS_MODE_INHERIT:
		node = node.get_parent()
	return node != null and node.process_mode == Node.PROCESS_MODE_DISABLED and body.disable_mode == CollisionObject2D.DISABLE_MODE_REMOVE
