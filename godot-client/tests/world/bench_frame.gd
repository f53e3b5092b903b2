extends "res://tests/harness/driven.gd"
## What the add-on spends on a frame at 60 fps: decoding, render time and moving the nodes.
## Beside it, the floor: a bare loop that only moves as many nodes.

const Frames := preload("res://tests/play/server_frames.gd")
const Stage := preload("stage.gd")

const FRAMES := 600
const FRAMES_PER_TICK := 3
## How many ticks an entity keeps its heading.
const WORKLOADS: Dictionary[String, int] = {"walk": 40, "swerve": 1}


func run(_args: PackedStringArray) -> void:
	print("workload entities  mean ms   p99 ms floor ms  mean/floor")
	for workload: String in WORKLOADS:
		for count: int in [200, 1000]:
			await _measure(workload, count)


func _measure(workload: String, count: int) -> void:
	var stage := Stage.new()
	var world := TickhallWorld.new()
	world.client = stage
	world.scenes["walker"] = _walker()
	root.add_child(stage)
	stage.add_child(world)
	await process_frame
	var spawns := PackedByteArray()
	for id: int in count:
		spawns += Frames.spawn(id + 1, Vector2(id, id), Vector2(200, 0), "walker")
	stage.play(0, spawns)
	var spent := PackedFloat64Array()
	var floors := PackedFloat64Array()
	for frame: int in range(FRAMES_PER_TICK, FRAMES + FRAMES_PER_TICK):
		var tick := float(frame) / FRAMES_PER_TICK
		var is_tick := frame % FRAMES_PER_TICK == 0
		var bytes := _snapshot(floori(tick), count, WORKLOADS[workload]) if is_tick else PackedByteArray()
		var began := Time.get_ticks_usec()
		if is_tick:
			stage.read(bytes)
		stage.run_frame(tick)
		spent.append((Time.get_ticks_usec() - began) / 1000.0)
		# The engine takes up the moved nodes between frames.
		stage.process_mode = Node.PROCESS_MODE_DISABLED
		await process_frame
		floors.append(_floor(world.get_children()))
	spent.sort()
	print("%-8s %8d %8.2f %8.2f %8.2f %11.1f" % [
		workload, count, _mean(spent), spent[int(FRAMES * 0.99)], _mean(floors), _mean(spent) / _mean(floors)
	])
	stage.free()


func _snapshot(tick: int, count: int, keeps_heading: int) -> PackedByteArray:
	var velocities: Dictionary[int, Vector2] = {}
	for id: int in range(1 + tick % keeps_heading, count + 1, keeps_heading):
		velocities[id] = Vector2.from_angle(id + tick) * 200.0
	return Frames.tick(tick) + Frames.nudges(velocities)


func _floor(nodes: Array[Node]) -> float:
	var began := Time.get_ticks_usec()
	for node: Node2D in nodes:
		node.position = node.position.lerp(Vector2.ZERO, 0.01)
	return (Time.get_ticks_usec() - began) / 1000.0


func _mean(values: PackedFloat64Array) -> float:
	var sum := 0.0
	for value: float in values:
		sum += value
	return sum / values.size()


func _walker() -> PackedScene:
	var walker := Node2D.new()
	var sprite := Sprite2D.new()
	walker.add_child(sprite)
	sprite.owner = walker
	var scene := PackedScene.new()
	scene.pack(walker)
	walker.free()
	return scene
