@tool
## A digest of what a scene gives the server, so that a game can tell a stale export.
##
## It hashes saved properties and not the exported shapes: those take long to
## make, and their rounding may differ from one processor to the next. Nor can
## it hash the scene's file, which an exported game holds in another form.

const _Body := preload("body.gd")
const _Nodes := preload("nodes.gd")
const _Values := preload("values.gd")
const _Warnings := preload("warnings.gd")

const _PLACE_2D: Array[StringName] = [&"position", &"rotation", &"scale", &"skew", &"top_level", &"process_mode"]
const _PLACE_3D: Array[StringName] = [&"transform", &"top_level"]
const _COLLISION: Array[StringName] = [
	&"collision_layer", &"disabled", &"one_way_collision", &"polygon", &"build_mode", &"enabled", &"collision_enabled",
]
const _GRID: Array[StringName] = [&"tile_shape", &"tile_layout", &"tile_offset_axis", &"tile_size"]

static var _of_scene: Dictionary[String, PackedStringArray] = {}


## Returns what to tell the developer if the game's [param scene] is not the one
## that the server's level was exported from, and otherwise "".
static func difference(level: String, scene: String, fingerprint: String) -> String:
	if fingerprint == "":
		return ""
	if not scene.begins_with("res://") or not ResourceLoader.exists(scene, "PackedScene"):
		return "The server's level \"%s\" was exported from %s, which this game does not have. Update the game, or export the level again." % [level, scene]
	if scene not in _of_scene:
		_of_scene[scene] = _forms_of_packed(load(scene) as PackedScene)
	if fingerprint in _of_scene[scene]:
		return ""
	return ("The scene %s differs from the server's level \"%s\". If you changed the scene, choose " % [scene, level]
			+ "Project > Tools > Export Tickhall Levels. If the server's level is the newer one, update the game.")


## Returns the digest of a scene that was just instantiated.
static func of(root: Node) -> String:
	return _forms(root)[-1]


static func of_packed(scene: PackedScene) -> String:
	return _forms_of_packed(scene)[-1]


# The first form is that of 0.1.0's level files, which took nothing from the world's player. The last is today's.
static func _forms(root: Node) -> PackedStringArray:
	var forms := PackedStringArray([_of_nodes(root)])
	if _Body.world_of(root) != null:
		var from_player := _Body.new(root, false).from_player
		if not from_player.is_empty():
			forms.append(_digest([forms[0], from_player]))
	return forms


static func _forms_of_packed(scene: PackedScene) -> PackedStringArray:
	var root := scene.instantiate() if scene != null else null
	if root == null:
		return [""]
	var forms := _forms(root)
	root.free()
	return forms


static func _of_nodes(root: Node) -> String:
	var values := _Values.new(root, _Warnings.new(root))
	# So a variable that a later release adds makes no level stale.
	values.skips_defaults = true
	var character := _Body.sole_character(root) if _Nodes.settings_node(root) == null else null
	var waiting := values.referenced
	waiting.assign(_Nodes.all(root).filter(func(node: Node) -> bool: return node == character or _matters(node)))
	var digests := PackedStringArray([str(character.collision_mask) if character != null else ""])
	var done: Dictionary[Node, bool] = {}
	while not waiting.is_empty():
		var node: Node = waiting.pop_back()
		if node not in done:
			done[node] = true
			var facts := [_Nodes.path_of(node, root), _Nodes.classes_of(node), _places(node), _collision(node)]
			if node != character:
				facts.append_array([_Nodes.public_names(node.get_groups()), values.metadata(node), values.exported(node)])
			digests.append(_digest(facts))
	# The order of the nodes means nothing to the server.
	digests.sort()
	return _digest(digests)


static func _matters(node: Node) -> bool:
	if node is TileMapLayer:
		var tile_set := (node as TileMapLayer).tile_set
		return tile_set != null and (tile_set.get_physics_layers_count() > 0 or _has_scenes(tile_set))
	return node is StaticBody2D or _Nodes.is_marked(node)


static func _has_scenes(tile_set: TileSet) -> bool:
	for i in tile_set.get_source_count():
		if tile_set.get_source(tile_set.get_source_id(i)) is TileSetScenesCollectionSource:
			return true
	return false


static func _places(node: Node) -> Array:
	var places := []
	while node != null:
		# A Control's place follows the window.
		if node is Node2D or node is Node3D:
			places.append((_PLACE_2D if node is Node2D else _PLACE_3D).map(node.get))
		node = node.get_parent()
	return places


static func _collision(node: Node) -> Array:
	var facts := _COLLISION.map(node.get) if node.get_script() == null or node is CollisionObject2D or node is TileMapLayer else []
	if node is TileMapLayer and (node as TileMapLayer).tile_set != null:
		facts.append_array([(node as TileMapLayer).tile_map_data, _tile_set((node as TileMapLayer).tile_set)])
	elif node is Path2D or node is Path3D:
		facts.append(_stored(node, &"curve"))
	elif node is CollisionObject2D or node is CollisionObject3D:
		for child in node.get_children():
			if child is CollisionShape2D or child is CollisionPolygon2D or child is CollisionShape3D or child is CollisionPolygon3D:
				facts.append([_places(child)[0], _COLLISION.map(child.get), _stored(child, &"shape")])
	return facts


static func _stored(node: Node, property: StringName) -> Array:
	var resource: Resource = node.get(property)
	if resource == null:
		return []
	# Each version of Godot adds properties, so only those that make the outline count.
	var facts := [resource.get_class()]
	for name: StringName in [&"size", &"radius", &"height", &"a", &"b", &"points", &"segments", &"normal", &"distance", &"length", &"_data", &"closed"]:
		facts.append(resource.get(name))
	return facts


static func _tile_set(tile_set: TileSet) -> Array:
	var facts := _GRID.map(tile_set.get)
	for physics in tile_set.get_physics_layers_count():
		facts.append(tile_set.get_physics_layer_collision_layer(physics))
	for i in tile_set.get_source_count():
		var source := tile_set.get_source(tile_set.get_source_id(i))
		for tile in source.get_tiles_count():
			var atlas := source.get_tile_id(tile)
			for j in source.get_alternative_tiles_count(atlas):
				var alternative := source.get_alternative_tile_id(atlas, j)
				var content := _tile(source, atlas, alternative, tile_set.get_physics_layers_count())
				if not content.is_empty():
					facts.append([tile_set.get_source_id(i), atlas, alternative, content])
	return facts


static func _tile(source: TileSetSource, atlas: Vector2i, alternative: int, physics_layers: int) -> Array:
	if source is TileSetScenesCollectionSource:
		return [_forms_of_packed((source as TileSetScenesCollectionSource).get_scene_tile_scene(alternative))[0]]
	var data := (source as TileSetAtlasSource).get_tile_data(atlas, alternative)
	var polygons := []
	for physics in physics_layers:
		for i in data.get_collision_polygons_count(physics):
			polygons.append([physics, data.get_collision_polygon_points(physics, i), data.is_collision_polygon_one_way(physics, i)])
	return polygons


static func _digest(facts: Variant) -> String:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	hashing.update(var_to_bytes(facts))
	return hashing.finish().slice(0, 8).hex_encode()
