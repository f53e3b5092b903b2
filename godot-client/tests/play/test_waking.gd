extends "res://tests/harness/test_case.gd"
## How soon a frozen game shows the present, on simulated time. The view, the clock and the
## wait before resuming are the add-on's own. The server and the link are modelled.

const Frames := preload("server_frames.gd")
const Retry := preload("res://addons/tickhall/play/retry.gd")
const Screen := preload("screen.gd")
const SimulatedLink := preload("res://tests/harness/simulated_link.gd")

const SECOND := 1_000_000
const SEEDS := 10


func test_a_hidden_tab_shows_the_present_within_a_second() -> void:
	_check_waking(false)


func test_so_does_a_phone_whose_clock_stood_still() -> void:
	_check_waking(true)


func _check_waking(clock_stops: bool) -> void:
	for link: String in ["fibre", "wifi", "mobile"]:
		for seconds: int in [3, 20]:
			var slowest := 0
			var oldest := 0
			for random_seed: int in SEEDS:
				var sleeper := Sleeper.new(link, random_seed)
				sleeper.play(2 * SECOND)
				sleeper.freeze(seconds * SECOND, clock_stops)
				slowest = maxi(slowest, sleeper.catch_up())
				sleeper.play(SECOND)
				check(sleeper.newest_event > sleeper.now - SECOND, "events are played again")
				oldest = maxi(oldest, sleeper.greatest_event_age)
			var what := "%s, frozen for %d s" % [link, seconds]
			# On a mobile link, the round trips of a new socket alone can take the second.
			var limit := 2 * SECOND if link == "mobile" and seconds == 20 else SECOND
			print("%s: the present after %.2f s" % [what, slowest / 1e6])
			check(slowest <= limit, "%s: the present came after %d µs" % [what, slowest])
			check(oldest < SECOND, "%s: an event %d µs old was played" % [what, oldest])


## A game that watches one walker, who has an event in every tick. Times are the server's, in µs.
class Sleeper:
	const TICK := 50_000
	const FRAME := 16_667
	const WALKER := 2
	const VELOCITY := Vector2(200, 0)
	# The longest render delay, and a tick.
	const PRESENT := 300_000
	# The server's window of snapshots, and its --silence-timeout.
	const WINDOW := 40
	const SILENCE := 8_000_000
	# TCP, TLS 1.3 and the upgrade.
	const DIAL_TRIPS := 3

	var now := 0
	var newest_event := 0
	var greatest_event_age := 0

	var _screen := Screen.new()
	var _down: SimulatedLink
	var _up: SimulatedLink
	var _slept := 0
	var _tick := 0
	var _read := 0
	var _unacknowledged: Array[int] = []
	var _is_connected := true
	var _is_known := false

	func _init(link: String, random_seed: int) -> void:
		_down = SimulatedLink.new(link, random_seed)
		_up = SimulatedLink.new(link, -1 - random_seed)
		_screen.view.timeline.roster.event_played.connect(_on_event)

	func play(span: int) -> void:
		var until := now + span
		while now < until:
			_serve()
			_frame()

	func freeze(span: int, clock_stops: bool) -> void:
		var began := now
		while now < began + span:
			_serve()
		if clock_stops:
			_slept += now - began
		if span > SILENCE:
			_resume_later()

	## Returns how long it takes until the walker is drawn where it now is.
	func catch_up() -> int:
		var woke := now
		play(FRAME)
		while now - _screen.place(WALKER).x / VELOCITY.x * 1e6 > PRESENT and now < woke + 5_000_000:
			play(FRAME)
		return now - woke

	func _resume_later() -> void:
		_is_connected = false
		var retry := Retry.new()
		retry._random.seed = _up.arrival(now)
		var at := now + roundi(retry.next_wait(TickhallResult.failure("connection_lost", "")) * 1e6)
		for trip: int in DIAL_TRIPS:
			at = _down.arrival(_up.arrival(at)) + FRAME
		_up.send(at, _welcome)

	# What travels on the links is what the other end then does.
	func _serve() -> void:
		now += FRAME
		for act: Callable in _up.receive(now):
			act.call()
		while _tick * TICK <= now:
			if _is_connected and _unacknowledged.size() < WINDOW:
				_unacknowledged.append(_tick)
				_down.send(now, _take_snapshot.bind(_tick, _records()))
			_tick += 1

	func _records() -> PackedByteArray:
		var place := VELOCITY * _tick * TICK / 1e6
		var write := Frames.line if _is_known else Frames.spawn
		_is_known = true
		var walk: PackedByteArray = write.call(WALKER, place, VELOCITY)
		return walk + Frames.event(WALKER, str(_tick * TICK))

	func _frame() -> void:
		_screen.now_usec = now - _slept
		for act: Callable in _down.receive(now):
			act.call()
		if _is_connected:
			_up.send(now, _take_ack.bind(_read))
			if _screen.clock._take_due_sample():
				_up.send(now, _take_ping.bind(_screen.now_usec))
		_screen.view.draw()

	func _welcome() -> void:
		_is_connected = true
		_is_known = false
		_unacknowledged.clear()
		_down.send(now, _screen.clock._resync)
		_down.send(now, _screen.welcome.bind(_tick - 1))

	func _take_ack(tick: int) -> void:
		_unacknowledged = _unacknowledged.filter(func(sent: int) -> bool: return sent > tick)

	func _take_ping(sent: int) -> void:
		_down.send(now, _take_pong.bind(sent, now))

	func _take_pong(sent: int, answered: int) -> void:
		_screen.clock._add_sample(sent, answered, answered, _screen.now_usec)

	func _take_snapshot(tick: int, records: PackedByteArray) -> void:
		_read = tick
		_screen.snapshot(tick, records)

	func _on_event(_entity: TickhallEntity, stamp: String, _value: Variant) -> void:
		newest_event = stamp.to_int()
		greatest_event_age = maxi(greatest_event_age, now - newest_event)
