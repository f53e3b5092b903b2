extends "res://tests/harness/driven.gd"
## Saves a maze of 500 × 500 tiles, 40% of them solid, as maze.tscn in a folder,
## and reports what a game pays for its fingerprint.

const Fingerprint := preload("res://addons/tickhall/export/fingerprint.gd")
const Samples := preload("samples.gd")

const _SIDE := 500


func run(args: PackedStringArray) -> void:
	var layer := TileMapLayer.new()
	layer.name = "Maze"
	layer.tile_set = Samples.tile_set()
	layer.tile_set.remove_source(1)
	layer.tile_set.remove_physics_layer(1)
	var random := RandomNumberGenerator.new()
	random.seed = 6
	for y in _SIDE:
		for x in _SIDE:
			var solid := random.randf() < 0.4 and Vector2i(x, y) != Vector2i.ZERO
			layer.set_cell(Vector2i(x, y), 0, Vector2i(0 if solid else 3, 0))
	var spawn := Marker2D.new()
	spawn.name = "Spawn"
	spawn.position = layer.map_to_local(Vector2i.ZERO)
	layer.add_child(spawn)
	spawn.owner = layer
	var path := args[0].path_join("maze.tscn")
	Samples.save(layer, path)
	var scene: PackedScene = load(path)
	var started := Time.get_ticks_usec()
	var maze := scene.instantiate()
	Fingerprint.of(maze)
	maze.free()
	emit("fingerprint", {"ms": (Time.get_ticks_usec() - started) / 1000.0})
