## Scenes of each kind that the exporter reads, made from a seed.

const ROCK := preload("scenes/rock.tscn")
const KINDS: PackedStringArray = [
	"square", "isometric", "isometric_diamond", "half_offset", "hex", "hex_vertical", "legacy", "shapes", "stretched", "instanced",
]
## All that the scenes hold is in here.
const AREA := Rect2(-300, -300, 600, 600)

const _OUTLINES: Array[Array] = [
	[Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)],
	[Vector2(-16, 16), Vector2(16, -3), Vector2(16, 16)],
	[Vector2(-14, -12), Vector2(-4, -12), Vector2(-4, 5), Vector2(9, 5), Vector2(9, 15), Vector2(-14, 15)],
]
const _FLIPS := TileSetAtlasSource.TRANSFORM_FLIP_H

var _random := RandomNumberGenerator.new()
var _root: Node2D


func _init() -> void:
	_random.seed = 4


func make(kind: String) -> Node2D:
	_root = Node2D.new()
	var tiles := tile_set()
	match kind:
		"shapes", "stretched":
			_add_bodies(kind == "stretched")
			return _root
		"instanced":
			_add_instances()
			return _root
		"legacy":
			_add_legacy(tiles)
			return _root
		"isometric", "isometric_diamond":
			tiles.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
			tiles.tile_layout = TileSet.TILE_LAYOUT_STACKED if kind == "isometric" else TileSet.TILE_LAYOUT_DIAMOND_DOWN
			tiles.tile_size = Vector2i(64, 33)
		"half_offset":
			tiles.tile_shape = TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE
			tiles.tile_layout = TileSet.TILE_LAYOUT_STAIRS_RIGHT
		"hex", "hex_vertical":
			tiles.tile_shape = TileSet.TILE_SHAPE_HEXAGON
			# Roomy, since Godot 4.6 can lose part of the tiles that overlap when it merges them.
			tiles.tile_size = Vector2i(44, 44)
			tiles.tile_layout = TileSet.TILE_LAYOUT_STACKED if kind == "hex" else TileSet.TILE_LAYOUT_STACKED_OFFSET
			tiles.tile_offset_axis = TileSet.TILE_OFFSET_AXIS_HORIZONTAL if kind == "hex" else TileSet.TILE_OFFSET_AXIS_VERTICAL
	for turn: float in [0.0, 0.4, 1.0]:
		var layer := _add(TileMapLayer.new(), _root) as TileMapLayer
		layer.tile_set = tiles
		layer.rotation = turn
		layer.position = Vector2(7.3, -11.9) * turn
		layer.collision_enabled = turn < 1.0
		_paint(layer.set_cell)
	return _root


## The last tile is only on the second physics layer, which players pass through.
static func tile_set() -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(32, 32)
	tiles.add_physics_layer()
	tiles.add_physics_layer()
	tiles.set_physics_layer_collision_layer(1, 2)
	var atlas := TileSetAtlasSource.new()
	var texture := PlaceholderTexture2D.new()
	texture.size = Vector2(128, 32)
	atlas.texture = texture
	atlas.texture_region_size = Vector2i(32, 32)
	tiles.add_source(atlas, 0)
	for i in 4:
		atlas.create_tile(Vector2i(i, 0))
		var data := atlas.get_tile_data(Vector2i(i, 0), 0)
		data.add_collision_polygon(int(i == 3))
		data.set_collision_polygon_points(int(i == 3), 0, PackedVector2Array(_OUTLINES[i % 3]))
	var scenes := TileSetScenesCollectionSource.new()
	scenes.create_scene_tile(ROCK, 1)
	tiles.add_source(scenes, 1)
	return tiles


static func save(root: Node, path: String) -> void:
	var packed := PackedScene.new()
	packed.pack(root)
	ResourceSaver.save(packed, path)
	root.free()


func _add(node: Node, parent: Node) -> Node:
	parent.add_child(node, true)
	node.owner = _root
	return node


func _paint(set_cell: Callable) -> void:
	for x in range(-8, 8):
		for y in range(-8, 8):
			var roll := _random.randf()
			if roll < 0.03:
				set_cell.call(Vector2i(x, y), 1, Vector2i.ZERO, 1 + _FLIPS * posmod(x + y, 8))
			elif roll < 0.4:
				# The three flags are neighbouring bits, so this gives all eight orientations.
				set_cell.call(Vector2i(x, y), 0, Vector2i(_random.randi() % 4, 0), _FLIPS * (_random.randi() % 8))


func _add_legacy(tiles: TileSet) -> void:
	var map := _add(TileMap.new(), _root) as TileMap
	map.tile_set = tiles
	map.position = Vector2(5, 9)
	map.scale = Vector2(1.25, 1.25)
	map.add_layer(1)
	map.add_layer(2)
	map.set_layer_enabled(2, false)
	for layer in 3:
		_paint(func(cell: Vector2i, source: int, atlas: Vector2i, alternative: int) -> void:
			map.set_cell(layer, cell, source, atlas, alternative))


func _scatter(node: Node2D, reach: float) -> void:
	node.position = Vector2(_random.randf_range(-reach, reach), _random.randf_range(-reach, reach))
	node.rotation = _random.randf() * TAU


func _add_bodies(stretched: bool) -> void:
	for i in 64:
		var body := _add(StaticBody2D.new(), _root) as StaticBody2D
		_scatter(body, 260)
		body.scale = Vector2(1.7, -0.6) if stretched else Vector2.ONE * _random.randf_range(0.7, 1.4)
		body.collision_layer = [1, 1, 3, 1, 2][i % 5]
		var holder := _add(_holder(i % (5 if stretched else 8)), body) as Node2D
		holder.set(&"disabled", i % 11 == 0)
		_scatter(holder, 10)
	var ground := _add(StaticBody2D.new(), _root) as StaticBody2D
	ground.rotation = 0.2
	var endless := WorldBoundaryShape2D.new()
	endless.distance = -250
	(_add(CollisionShape2D.new(), ground) as CollisionShape2D).shape = endless


# The kinds from 5 on have no inside.
func _holder(kind: int) -> Node2D:
	if kind == 4 or kind == 5:
		var drawn := CollisionPolygon2D.new()
		drawn.polygon = PackedVector2Array(_OUTLINES[2])
		drawn.scale = Vector2(2, 2)
		drawn.build_mode = CollisionPolygon2D.BUILD_SOLIDS if kind == 4 else CollisionPolygon2D.BUILD_SEGMENTS
		return drawn
	var made: Array = [
		[RectangleShape2D, {"size": Vector2(70, 25)}], [CircleShape2D, {"radius": 22.5}],
		[CapsuleShape2D, {"radius": 14.0, "height": 80.0}], [ConvexPolygonShape2D, {"points": PackedVector2Array(_OUTLINES[1])}], [], [],
		[SegmentShape2D, {"a": Vector2(-40, 3), "b": Vector2(50, 9)}], [ConcavePolygonShape2D, {"segments": PackedVector2Array(_OUTLINES[2])}],
	][kind]
	var holder := CollisionShape2D.new()
	var shape_class: Object = made[0]
	holder.shape = shape_class.call(&"new")
	for property: StringName in made[1]:
		holder.shape.set(property, made[1][property])
	return holder


# A plain Node between two Node2Ds resets the transform, and so does top_level.
func _add_instances() -> void:
	for i in 12:
		var group := _add(Node2D.new(), _root) as Node2D
		_scatter(group, 120)
		var parent := _add(Node.new(), group) if i % 3 == 0 else group
		for j in 8:
			var rock := _add(ROCK.instantiate(), parent) as Node2D
			rock.top_level = j == 0
			_scatter(rock, 150)
			rock.scale = Vector2(2, 2)
