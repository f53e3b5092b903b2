@tool
## The box and the collision mask that the server gives the players of a 2D scene.
##
## Each is the TickhallLevel's if it was set there, and otherwise that of the scene's player.

const _Nodes := preload("nodes.gd")

const _DEFAULT_SIZE := Vector2(16, 16)
const _DEFAULT_MASK := 1
const _LARGEST_SIDE := 1024.0

var size := _DEFAULT_SIZE
var offset := Vector2.ZERO
var mask := _DEFAULT_MASK
## What the player changed of the three, as the level file's settings.
var from_player := {}

var _is_mask_settled := false


## Returns the only CharacterBody2D of a scene, which is its player if nothing says otherwise.
static func sole_character(root: Node) -> CharacterBody2D:
	var characters := root.find_children("*", "CharacterBody2D", true, false)
	return characters[0] as CharacterBody2D if characters.size() == 1 else null


## Returns the box around the first shape of a player's body, from the player's position.
static func box_of(player: Node2D) -> Rect2:
	var body := _body_in(player)
	if body == null:
		return Rect2()
	for child in body.get_children():
		var outline := _outline(child)
		if outline.has_area():
			var box := _Nodes.transform_2d(child as Node2D) * outline
			return Rect2(box.position - _Nodes.transform_2d(player).origin, box.size)
	return Rect2()


## Returns the TickhallWorld of a scene, or null.
static func world_of(root: Node) -> Node:
	for node in _Nodes.all(root):
		if _Nodes.is_a(node, "TickhallWorld"):
			return node
	return null


## With no player and no wall on layer 1, the mask is every layer that has a wall, unless [param looks_at_walls] is off.
func _init(root: Node, looks_at_walls := true) -> void:
	var level := _Nodes.settings_node(root)
	if level != null:
		size = level.get(&"body_size")
		offset = level.get(&"body_offset")
		mask = level.get(&"collision_mask")
		if level.get(&"body_from_player") == false:
			return
	_is_mask_settled = mask != _DEFAULT_MASK
	var before := settings()
	_take_from_scene(root, level)
	var after := settings()
	for name: String in after:
		if after[name] != before[name]:
			from_player[name] = after[name]
	if looks_at_walls and not _is_mask_settled:
		var layers := _wall_layers(root)
		mask = layers if layers != 0 and layers & mask == 0 else mask


func settings() -> Dictionary:
	return {
		"body_height": _tidy(size.y), "body_offset_x": _tidy(offset.x), "body_offset_y": _tidy(offset.y),
		"body_width": _tidy(size.x), "collision_mask": mask,
	}


func _take_from_scene(root: Node, level: Node) -> void:
	var is_reported: bool = level == null or level.get(&"mode") == "reported"
	var world := world_of(root)
	var player: Node = null if world == null else world.get(&"player")
	var scenes: Dictionary = {} if world == null else world.get(&"scenes")
	var packed: PackedScene = scenes.get("player")
	if player != null:
		_take(player as Node2D, is_reported)
	elif packed != null:
		player = packed.instantiate()
		_take(player as Node2D, is_reported)
		player.free()
	elif level == null:
		# In a scene that was set up as a level, a lone character is as likely an enemy.
		_take(sole_character(root), is_reported)


func _take(player: Node2D, is_reported: bool) -> void:
	var body := _body_in(player)
	if body == null:
		return
	# Where the server moves the players, an empty mask only keeps Godot's physics out of it.
	if not _is_mask_settled and (is_reported or body.collision_mask != 0):
		mask = body.collision_mask
		_is_mask_settled = true
	var box := box_of(player)
	if size == _DEFAULT_SIZE and box.has_area() and maxf(box.size.x, box.size.y) <= _LARGEST_SIDE:
		size = box.size
		offset = box.get_center() if offset == Vector2.ZERO else offset


static func _body_in(player: Node2D) -> PhysicsBody2D:
	if player != null:
		for node in _Nodes.all(player):
			if node is PhysicsBody2D and _Nodes.is_free_body(node):
				return node as PhysicsBody2D
	return null


static func _outline(node: Node) -> Rect2:
	var holder := node as CollisionShape2D
	if holder != null and holder.shape != null and not holder.disabled:
		return holder.shape.get_rect()
	var drawn := node as CollisionPolygon2D
	if drawn == null or drawn.disabled or drawn.polygon.is_empty():
		return Rect2()
	var outline := Rect2(drawn.polygon[0], Vector2.ZERO)
	for point in drawn.polygon:
		outline = outline.expand(point)
	return outline


static func _wall_layers(root: Node) -> int:
	var layers := 0
	for node in _Nodes.all(root):
		if node is TileMapLayer:
			layers |= _tile_layers(node as TileMapLayer)
		elif node is StaticBody2D and node is not AnimatableBody2D and not (node as StaticBody2D).get_shape_owners().is_empty():
			layers |= (node as StaticBody2D).collision_layer
	return layers


static func _tile_layers(tiles: TileMapLayer) -> int:
	var layers := 0
	if not tiles.enabled or not tiles.collision_enabled or tiles.tile_set == null:
		return layers
	for physics in tiles.tile_set.get_physics_layers_count():
		for cell in tiles.get_used_cells():
			var data := tiles.get_cell_tile_data(cell) if _is_in_tile_set(tiles, cell) else null
			if data != null and data.get_collision_polygons_count(physics) > 0:
				layers |= tiles.tile_set.get_physics_layer_collision_layer(physics)
				break
	return layers


static func _is_in_tile_set(tiles: TileMapLayer, cell: Vector2i) -> bool:
	var source := tiles.get_cell_source_id(cell)
	return tiles.tile_set.has_source(source) and tiles.tile_set.get_source(source).has_tile(tiles.get_cell_atlas_coords(cell))


static func _tidy(length: float) -> float:
	return roundi(length * 1000.0) / 1000.0
