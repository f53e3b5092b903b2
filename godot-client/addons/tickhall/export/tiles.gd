@tool
## Writes a tile layer as a table of shapes and rows of characters, one a cell.

const _Nodes := preload("nodes.gd")
const _Shapes := preload("shapes_2d.gd")
const _Warnings := preload("warnings.gd")

const _SYMBOLS := "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$%&()*+/:;<=>?@[]^{|}~"
const _FIRST_SPARE_SYMBOL := 0x4E00
## A longer gap starts a new row, so that far islands cost nothing.
const _MAX_GAP := 200

var _layer: TileMapLayer
var _place: Transform2D
var _warnings: _Warnings
var _table := {}
var _symbol_of_shapes := {}


func _init(layer: TileMapLayer, warnings: _Warnings) -> void:
	_layer = layer
	_place = _Nodes.transform_2d(layer)
	_warnings = warnings


## Adds the scene tiles of [param layer] to the scene, as the engine would in the tree.
static func place_scenes(layer: TileMapLayer, warnings: _Warnings) -> Array[Node]:
	var placed: Array[Node] = []
	if layer.tile_set == null or not layer.enabled:
		return placed
	var parent := layer.get_parent() if layer.get_parent() is TileMap and layer.owner == null else layer
	for i in layer.tile_set.get_source_count():
		var source_id := layer.tile_set.get_source_id(i)
		var source := layer.tile_set.get_source(source_id) as TileSetScenesCollectionSource
		if source == null:
			continue
		for cell in layer.get_used_cells_by_id(source_id):
			var tile := layer.get_cell_alternative_tile(cell)
			if not source.has_scene_tile_id(tile) or source.get_scene_tile_scene(tile) == null:
				warnings.add(layer, "the scene tile is missing, flipped or turned, and is left out", str(cell))
				continue
			var node := source.get_scene_tile_scene(tile).instantiate()
			if node is Node2D:
				(node as Node2D).transform = _flips(tile).translated(layer.map_to_local(cell)) * (node as Node2D).transform
			elif node is Control:
				(node as Control).position += layer.map_to_local(cell)
			parent.add_child(node)
			placed.append(node)
	return placed


static func can_collide(layer: TileMapLayer) -> bool:
	return layer.enabled and layer.collision_enabled and layer.tile_set != null and layer.tile_set.get_physics_layers_count() > 0


## Returns the layer's entry, which is empty if no tile collides.
func encode() -> Dictionary:
	var rows := _rows()
	if rows.is_empty():
		return {}
	var block := []
	for cell: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1)]:
		block.append(_millionths(_place * _layer.map_to_local(cell)))
	var origin := _layer.map_to_local(Vector2i.ZERO)
	_table.sort()
	return {
		"block": block,
		"across": _millionths(_place.basis_xform(_layer.map_to_local(Vector2i(2, 0)) - origin)),
		"down": _millionths(_place.basis_xform(_layer.map_to_local(Vector2i(0, 2)) - origin)),
		"table": _table,
		"rows": rows,
	}


func _rows() -> Array[Dictionary]:
	# With the axes swapped, the engine's own sort orders the cells by row.
	var swapped := _layer.get_used_cells()
	for i in swapped.size():
		swapped[i] = Vector2i(swapped[i].y, swapped[i].x)
	swapped.sort()
	var symbols: Dictionary[Vector4i, String] = {}
	var rows: Array[Dictionary] = []
	var left := _layer.get_used_rect().position.x
	var next := Vector2i.MAX
	var text := ""
	for turned in swapped:
		var cell := Vector2i(turned.y, turned.x)
		var atlas := _layer.get_cell_atlas_coords(cell)
		var tile := Vector4i(_layer.get_cell_source_id(cell), atlas.x, atlas.y, _layer.get_cell_alternative_tile(cell))
		if tile not in symbols:
			symbols[tile] = _symbol(_shapes_at(cell))
		if symbols[tile] == "":
			continue
		if cell.y != next.y or cell.x - next.x > _MAX_GAP:
			if text != "":
				rows[-1].cells = text
			next = Vector2i(left if cell.y != next.y and cell.x - left <= _MAX_GAP else cell.x, cell.y)
			rows.append({"cells": "", "x": next.x, "y": next.y})
			text = ""
		text += ".".repeat(cell.x - next.x) + symbols[tile]
		next.x = cell.x + 1
	if text != "":
		rows[-1].cells = text
	return rows


func _shapes_at(cell: Vector2i) -> Array[Dictionary]:
	var shapes: Array[Dictionary] = []
	var tile_set := _layer.tile_set
	var source_id := _layer.get_cell_source_id(cell)
	var atlas := _layer.get_cell_atlas_coords(cell)
	if not tile_set.has_source(source_id) or not tile_set.get_source(source_id).has_tile(atlas):
		_warnings.add(_layer, "the tile and its like are not in the tile set, and are left out; paint them again", str(cell))
		return shapes
	var data := _layer.get_cell_tile_data(cell)
	if data == null:
		return shapes
	var turn := Transform2D(_place.x, _place.y, Vector2.ZERO)
	var place := turn * _flips(_layer.get_cell_alternative_tile(cell))
	for physics in tile_set.get_physics_layers_count():
		if data.get_constant_linear_velocity(physics) != Vector2.ZERO:
			_warnings.add(_layer, "the tile and its like are plain walls; their constant velocity is left out", str(cell))
		for i in data.get_collision_polygons_count(physics):
			var one_way := turn.y if data.is_collision_polygon_one_way(physics, i) else Vector2.ZERO
			var outline := data.get_collision_polygon_points(physics, i)
			var pieces: Array[PackedVector2Array] = []
			if outline.size() >= 3:
				pieces = Geometry2D.decompose_polygon_in_convex(outline)
			for piece in pieces:
				for shape in _Shapes.polygon(place * piece):
					shapes.append(_Shapes.with_collision(shape, tile_set.get_physics_layer_collision_layer(physics), one_way))
	return shapes


# A symbol follows from its shapes, so that painting a new kind of tile rarely renames another.
func _symbol(shapes: Array[Dictionary]) -> String:
	if shapes.is_empty():
		return ""
	var key := JSON.stringify(shapes)
	if key not in _symbol_of_shapes:
		var start := key.md5_buffer().decode_u16(0) % _SYMBOLS.length()
		var choices := _SYMBOLS.substr(start) + _SYMBOLS.left(start) + char(_FIRST_SPARE_SYMBOL + _table.size())
		for symbol in ("#" if _is_whole_square(shapes) else "") + choices:
			if symbol not in _table:
				_table[symbol] = shapes
				_symbol_of_shapes[key] = symbol
				break
	return _symbol_of_shapes[key]


func _is_whole_square(shapes: Array[Dictionary]) -> bool:
	var half := Vector2(_layer.tile_set.tile_size) * _place.get_scale() / 2.0
	return shapes == _Shapes.polygon([-half, half, half * Vector2(1, -1), half * Vector2(-1, 1)])


static func _flips(alternative: int) -> Transform2D:
	var flips := Transform2D.IDENTITY
	if alternative & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
		flips = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	if alternative & TileSetAtlasSource.TRANSFORM_FLIP_H:
		flips = Transform2D.FLIP_X * flips
	if alternative & TileSetAtlasSource.TRANSFORM_FLIP_V:
		flips = Transform2D.FLIP_Y * flips
	return flips


static func _millionths(vector: Vector2) -> Array[int]:
	return [roundi(vector.x * 1e6), roundi(vector.y * 1e6)]
