extends "res://tests/harness/driven.gd"
## Exports the samples into a folder, and asks Godot's physics about random points in each.

const Exporter := preload("res://addons/tickhall/export/exporter.gd")
const Samples := preload("samples.gd")

const _POINTS := 10_000
## Segments have no inside, so each point is also probed with a circle.
const _PROBE_RADIUS := 3.0


func run(args: PackedStringArray) -> void:
	var samples := Samples.new()
	for kind in Samples.KINDS:
		var path := args[0].path_join(kind + ".tscn")
		Samples.save(samples.make(kind), path)
		var scene := await _export_and_enter(path, args[0])
		emit("survey", _survey(scene).merged({"name": kind, "radius": _PROBE_RADIUS}))
		scene.free()
	var platforms := await _export_and_enter("res://tests/levels/scenes/one_way.tscn", args[0])
	for marker: Marker2D in platforms.find_children("*", "Marker2D"):
		emit("one_way", {"marker": marker.name, "stopped": _stopped_directions(marker)})
	platforms.free()


func _export_and_enter(path: String, folder: String) -> Node2D:
	Exporter.export_scenes([path], folder)
	var scene := (load(path) as PackedScene).instantiate() as Node2D
	root.add_child(scene)
	for _frame in 3:
		await physics_frame
	return scene


func _survey(scene: Node2D) -> Dictionary:
	var space := scene.get_world_2d().direct_space_state
	var at_point := PhysicsPointQueryParameters2D.new()
	at_point.collision_mask = 1
	var circle := CircleShape2D.new()
	circle.radius = _PROBE_RADIUS
	var near_point := PhysicsShapeQueryParameters2D.new()
	near_point.collision_mask = 1
	near_point.shape = circle
	var random := RandomNumberGenerator.new()
	random.seed = 4
	var points := []
	for _point in _POINTS:
		at_point.position = Samples.AREA.position + Samples.AREA.size * Vector2(random.randf(), random.randf())
		near_point.transform = Transform2D(0.0, at_point.position)
		points.append([at_point.position.x, at_point.position.y,
				space.intersect_point(at_point, 1).size(), space.intersect_shape(near_point, 1).size()])
	return {"points": points}


func _stopped_directions(marker: Marker2D) -> Array:
	var body := CharacterBody2D.new()
	var holder := CollisionShape2D.new()
	holder.shape = CircleShape2D.new()
	body.add_child(holder)
	root.add_child(body)
	var stopped := []
	for direction: Vector2 in [Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT]:
		if body.test_move(Transform2D(0.0, marker.global_position - direction * 40.0), direction * 40.0):
			stopped.append({"X": direction.x, "Y": direction.y})
	body.free()
	return stopped
