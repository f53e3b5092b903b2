extends SceneTree
## Saves a level for each controller. They are built here, since tile maps and grid maps are not legible in a scene file.

const _FLAT_WALLS: Array[Rect2i] = [
	Rect2i(-40, 0, 80, 2), Rect2i(-41, -16, 1, 18), Rect2i(40, -16, 1, 18), Rect2i(-40, -17, 80, 1),
	Rect2i(-9, -6, 5, 1), Rect2i(-16, -12, 1, 9), Rect2i(-20, -12, 1, 9), Rect2i(22, -2, 3, 2),
]

var _level: Node


func _initialize() -> void:
	DirAccess.make_dir_absolute("res://levels")
	_save("platformer", _flat("res://ported/platformer.gd"))
	_save("probe", _flat("res://probe.gd"))
	_save("original_platformer", _flat("res://original/platformer.gd"))
	for kind: String in ["first_person", "third_person"]:
		_save(kind, _solid("res://ported/", kind))
		_save("original_" + kind, _solid("res://original/", kind))
	quit()


func _save(title: String, player: Node) -> void:
	_add(_level, TickhallLevel.new(), "Level", {"mode": "scripted"})
	_add(_level, TickhallWorld.new(), "World", {"player": player})
	_add(_level, Node.new(), "Rules", {"script": load("res://rules.gd")})
	var scene := PackedScene.new()
	scene.pack(_level)
	ResourceSaver.save(scene, "res://levels/%s.tscn" % title)
	_level.free()


func _add(parent: Node, node: Node, title: String, values := {}) -> Node:
	node.name = title
	_with(node, values)
	parent.add_child(node, true)
	node.owner = _level
	return node


func _with(object: Object, values: Dictionary) -> Object:
	for property: String in values:
		object.set(property, values[property])
	return object


func _box(node: Node, title: String, size: Variant, values: Dictionary) -> Node:
	_add(_level, node, title, values)
	if size is Vector2:
		_add(node, CollisionShape2D.new(), "Shape", {"shape": _with(RectangleShape2D.new(), {"size": size})})
	else:
		_add(node, CollisionShape3D.new(), "Shape", {"shape": _with(BoxShape3D.new(), {"size": size})})
	return node


func _flat(script: String) -> Node:
	_level = Node2D.new()
	var tiles: TileMapLayer = _add(_level, TileMapLayer.new(), "Tiles", {"tile_set": _tile_set()})
	for wall in _FLAT_WALLS:
		for x in range(wall.position.x, wall.end.x):
			for y in range(wall.position.y, wall.end.y):
				tiles.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	var slope := _add(_level, StaticBody2D.new(), "Slope")
	_add(slope, CollisionPolygon2D.new(), "Shape", {"polygon": PackedVector2Array([Vector2(272, 0), Vector2(352, -32), Vector2(352, 0)])})
	var curve := Curve2D.new()
	curve.add_point(Vector2(40, -40))
	curve.add_point(Vector2(120, -110))
	_box(TickhallLift.new(), "Lift", Vector2(64, 8), {"position": Vector2(40, -40), "path": _add(_level, Path2D.new(), "Rail", {"curve": curve})})
	_box(TickhallWall.new(), "Door", Vector2(16, 96), {"position": Vector2(200, -48)})
	_box(TickhallTrap2D.new(), "Trap", Vector2(16, 16), {"position": Vector2(240, -8)})
	for gate in 5:
		_box(Area2D.new(), "Gate%d" % gate, Vector2(24, 16), {"position": Vector2(-100 - 100 * gate, -8), "collision_layer": 0})
		_box(Area2D.new(), "Coin%d" % gate, Vector2(24, 16), {"position": Vector2(-150 - 100 * gate, -8), "collision_layer": 4, "collision_mask": 0})
		_box(Area2D.new(), "Spike%d" % gate, Vector2(24, 16), {"position": Vector2(-125 - 100 * gate, -8), "collision_layer": 0, "collision_mask": 2})
	var player := _add(_level, CharacterBody2D.new(), "Player", {"script": load(script), "position": Vector2(0, -13)})
	_add(player, CollisionShape2D.new(), "Shape", {"shape": _with(CapsuleShape2D.new(), {"radius": 6.0, "height": 24.0})})
	_add(player, Camera2D.new(), "Camera")
	if script == "res://probe.gd":
		_add(_add(player, Area2D.new(), "Hurtbox", {"collision_layer": 2, "collision_mask": 4}), CollisionShape2D.new(), "Shape", {"shape": CircleShape2D.new()})
	return player


func _tile_set() -> TileSet:
	var tile_set := TileSet.new()
	tile_set.add_physics_layer()
	var source := TileSetAtlasSource.new()
	source.texture = _with(GradientTexture2D.new(), {"width": 16, "height": 16, "gradient": Gradient.new()})
	tile_set.add_source(source)
	source.create_tile(Vector2i.ZERO)
	var tile := source.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, PackedVector2Array([Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]))
	return tile_set


func _solid(folder: String, kind: String) -> Node:
	_level = Node3D.new()
	_add(_level, CSGBox3D.new(), "Floor", {"size": Vector3(30, 1, 30), "position": Vector3(0, -0.5, 0), "use_collision": true})
	_add(_level, CSGBox3D.new(), "Ramp", {"size": Vector3(3, 0.4, 7), "position": Vector3(-6, 0.8, -5), "rotation": Vector3(0.35, 0, 0), "use_collision": true})
	_add(_level, CSGBox3D.new(), "Beam", {"size": Vector3(4, 0.4, 4), "position": Vector3(-6, 1.5, 6), "use_collision": true})
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_mesh(0, _with(BoxMesh.new(), {"size": Vector3(2, 8, 2)}) as Mesh)
	library.set_item_shapes(0, [_with(BoxShape3D.new(), {"size": Vector3(2, 8, 2)}), Transform3D.IDENTITY])
	var grid: GridMap = _add(_level, GridMap.new(), "Walls", {"mesh_library": library})
	for along in range(-6, 6):
		for cell: Vector3i in [Vector3i(along, 0, -7), Vector3i(along, 0, 6), Vector3i(-7, 0, along), Vector3i(6, 0, along)]:
			grid.set_cell_item(cell, 0)
	var hill := _add(_level, StaticBody3D.new(), "Hill", {"position": Vector3(6, -3.2, 7)})
	var ball: SphereMesh = _with(SphereMesh.new(), {"radius": 4.0, "height": 8.0, "radial_segments": 16, "rings": 12})
	_add(hill, CollisionShape3D.new(), "Shape", {"shape": ball.create_trimesh_shape()})
	var curve := Curve3D.new()
	curve.add_point(Vector3(7, 0.2, -2))
	curve.add_point(Vector3(7, 2.5, -8))
	_box(TickhallLift3D.new(), "Lift", Vector3(3, 0.3, 3), {"position": Vector3(7, 0.2, -2), "path": _add(_level, Path3D.new(), "Rail", {"curve": curve})})
	_box(TickhallDoor3D.new(), "Door", Vector3(4, 3, 0.4), {"position": Vector3(0, 1.5, -5)})
	_box(TickhallTrap3D.new(), "Trap", Vector3(1, 1, 1), {"position": Vector3(0, 0.5, -8)})
	var player := _add(_level, CharacterBody3D.new(), "Player", {"script": load(folder + kind + ".gd"), "position": Vector3(0, 0.1, 0)})
	_add(player, CollisionShape3D.new(), "Shape", {"shape": _with(CapsuleShape3D.new(), {"radius": 0.4, "height": 1.8}), "position": Vector3(0, 0.9, 0)})
	if kind == "first_person":
		_add(_add(player, Node3D.new(), "Head", {"position": Vector3(0, 1.6, 0)}), Camera3D.new(), "Camera")
		_add(player, RayCast3D.new(), "Headroom", {"position": Vector3(0, 0.5, 0), "target_position": Vector3(0, 1.4, 0)})
		return player
	_add(player, Node3D.new(), "Model")
	_add(_add(player, Node3D.new(), "Pivot", {"position": Vector3(0, 1.5, 0)}), Camera3D.new(), "Camera", {"position": Vector3(0, 0, 4)})
	var states := _add(player, Node.new(), "States")
	for state: String in ["Ground", "Air", "Roll"]:
		_add(states, Node.new(), state, {"script": load(folder + state.to_lower() + ".gd")})
	return player
