extends "res://tests/harness/test_case.gd"
## What a watcher sees over the simulated links.

const Frames := preload("server_frames.gd")
const Screen := preload("screen.gd")
const SimulatedLink := preload("res://tests/harness/simulated_link.gd")

const TICK_USEC := 50_000
const WALKER := 2


func test_a_steady_walker_never_steps_backward_on_wifi() -> void:
	for fps: int in [30, 60, 144]:
		var screen := Screen.new()
		var steps := PackedFloat32Array()
		var places := PackedFloat32Array()
		_watch(screen, "wifi", fps, 60, _walk, func() -> void:
			if screen.entity(WALKER) != null:
				places.append(screen.place(WALKER).x)
		)
		for frame: int in range(1, places.size()):
			steps.append(places[frame] - places[frame - 1])
		steps.sort()
		check(steps[0] >= 0.0, "a step of %f px at %d fps" % [steps[0], fps])
		check(steps[-1] < 2.0 * 200.0 / fps, "a leap of %f px at %d fps" % [steps[-1], fps])
		check_near(places[-1], 200.0 * (60.0 - screen.view.delay.seconds), 10.0, "the end")


func test_the_delay_suits_the_link_and_changes_slowly() -> void:
	var delays: Dictionary[String, float] = {}
	for link: String in ["fibre", "wifi", "mobile"]:
		var screen := Screen.new()
		var seen := PackedFloat64Array()
		_watch(screen, link, 60, 30, _walk, func() -> void: seen.append(screen.view.delay.seconds))
		var fastest := 0.0
		for frame: int in range(1, seen.size()):
			fastest = maxf(fastest, absf(seen[frame] - seen[frame - 1]))
		check(fastest < 0.001, "%s: the delay moved by %f s in a frame" % [link, fastest])
		delays[link] = seen[-1]
	check_eq(delays["fibre"], 0.1)
	check_near(delays["wifi"], 0.18, 0.07, "wifi's spikes need more than the least delay")
	check_eq(delays["mobile"], 0.25)


func test_hours_of_coming_and_going_leave_no_ghost_and_no_growth() -> void:
	var screen := Screen.new()
	var objects := PackedInt64Array()
	var memory := PackedInt64Array()
	var hours := 2
	var counts: Dictionary[String, int] = {"added": 0, "removed": 0, "twice": 0, "last_removed": 0}
	screen.view.timeline.roster.added.connect(func(_entity: TickhallEntity) -> void:
		counts["added"] += 1
	)
	screen.view.timeline.roster.removed.connect(func(entity: TickhallEntity) -> void:
		counts["removed"] += 1
		counts["twice"] += int(entity.id <= counts["last_removed"])
		counts["last_removed"] = entity.id
	)
	_watch(screen, "wifi", 4, hours * 3600, _come_and_go, func() -> void:
		screen.told.clear()
		if screen.now_usec % 600_000_000 == 0:
			objects.append(int(Performance.get_monitor(Performance.OBJECT_COUNT)))
			memory.append(OS.get_static_memory_usage())
	)
	check_eq([counts["added"], counts["removed"], counts["twice"]], [hours * 720, hours * 720 - 3, 0])
	check(objects[-1] - objects[1] < 20, "objects: %s" % objects)
	check(memory[-1] - memory[1] < 64 << 10, "bytes: %s" % memory)


# A server follows noisy reports, so its lines are off by up to the level's tolerance.
func _walk(tick: int) -> PackedByteArray:
	var place := Vector2(tick * 10.0 + sin(tick * 1.7) * 0.25, 0.0)
	if tick == 0:
		return Frames.spawn(WALKER, place, Vector2(200, 0))
	return Frames.line(WALKER, place, Vector2(200, 0)) if tick % 2 == 0 else PackedByteArray()


# Every five seconds one comes, and the oldest of three goes.
func _come_and_go(tick: int) -> PackedByteArray:
	@warning_ignore("integer_division")
	var id := WALKER + tick / 100
	if tick % 100 == 50:
		return Frames.line(id, Vector2.ONE, Vector2.ZERO) + Frames.property(id, "hp", tick)
	if tick % 100 != 0:
		return PackedByteArray()
	var arrival := Frames.spawn(id, Vector2.ZERO)
	return arrival + Frames.remove(id - 3) if id - 3 >= WALKER else arrival


func _watch(
	screen: Screen, link_name: String, fps: int, seconds: int, records: Callable, look: Callable
) -> void:
	var link := SimulatedLink.new(link_name, fps)
	var tick := 0
	for frame: int in seconds * fps:
		@warning_ignore("integer_division")
		screen.now_usec = frame * 1_000_000 / fps
		while tick * TICK_USEC <= screen.now_usec:
			link.send(tick * TICK_USEC, Frames.tick(tick) + records.call(tick))
			tick += 1
		for packet: PackedByteArray in link.receive(screen.now_usec):
			screen.read(packet)
		screen.draw_at(screen.now_usec)
		look.call()
