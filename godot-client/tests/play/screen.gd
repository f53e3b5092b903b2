extends RefCounted
## A watcher's screen on simulated time: the add-on's own view, with a clock that is right.

const Frames := preload("server_frames.gd")
const View := preload("res://addons/tickhall/play/view.gd")

const ME := 1

var clock := TickhallClock.new(local_usec)
var view: View
## What the game was told, in order.
var told: Array[String] = []
var now_usec := 0


func _init() -> void:
	while not clock.is_ready:
		clock._add_sample(0, 0, 0, 0)
	view = View.new(clock)
	view.timeline.roster.added.connect(_tell.bind("added"))
	view.timeline.roster.removed.connect(_tell.bind("removed"))
	view.timeline.roster.event_played.connect(_on_event)
	welcome(0)


func local_usec() -> int:
	return now_usec


func welcome(tick: int) -> void:
	read(Frames.welcome(tick, {"entity": ME, "dimensions": 2}))


func read(frame: PackedByteArray) -> void:
	var problem := view.decoder.read(frame)
	if not problem.is_empty():
		push_error(problem)


func snapshot(tick: int, records := PackedByteArray()) -> void:
	read(Frames.tick(tick) + records)


func draw_at(usec: int) -> void:
	now_usec = usec
	view.draw()


## Draws the frame whose render time is [param tick].
func show_tick(tick: float) -> void:
	now_usec = roundi(tick * 50_000.0 + view.delay.seconds * 1e6)
	view.timeline.advance(tick)


func entity(id: int) -> TickhallEntity:
	return view.timeline.roster.entities.get(id)


func place(id: int) -> Vector2:
	return entity(id).position


func _tell(whom: TickhallEntity, what: String) -> void:
	told.append("%s %d" % [what, whom.id])


func _on_event(whom: TickhallEntity, name: String, _value: Variant) -> void:
	_tell(whom, name)
