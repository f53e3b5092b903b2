extends "res://tests/harness/test_case.gd"

const Frames := preload("server_frames.gd")
const Screen := preload("screen.gd")

const EAST := Vector2(200, 0)

var _screen := Screen.new()


func before_each() -> void:
	_screen.snapshot(0, Frames.spawn(Screen.ME, Vector2.ZERO) + Frames.spawn(2, Vector2.ZERO, EAST))
	_screen.show_tick(0.0)
	_screen.told.clear()


func test_a_new_line_is_blended_into_between_two_ticks() -> void:
	_screen.view.timeline.is_extrapolating = false
	_screen.snapshot(1, Frames.line(2, Vector2(4, 8), Vector2(0, 200)) + Frames.turn(2, 0.75))
	_screen.snapshot(2)
	_screen.show_tick(0.5)
	check_eq(_screen.place(2), Vector2(2, 4))
	var angle: float = _screen.entity(2).rotation
	check_near(angle, -PI / 4.0, 1e-4, "the short way round")
	_screen.show_tick(1.5)
	check_eq(_screen.place(2), Vector2(4, 13))
	check_eq(_screen.entity(2).velocity, Vector2(0, 200))


func test_a_stop_that_the_server_guessed_past_does_not_spring_back() -> void:
	_screen.snapshot(1)
	_screen.snapshot(2)
	_screen.show_tick(1.0)
	_screen.snapshot(3, Frames.line(2, Vector2(14, 0), Vector2.ZERO))
	_screen.snapshot(4)
	var places := PackedVector2Array()
	for tick: float in [1.25, 1.5, 2.0, 2.5, 3.5]:
		_screen.show_tick(tick)
		places.append(_screen.place(2).round())
	check_eq(places, PackedVector2Array([Vector2(13, 0), Vector2(14, 0), Vector2(14, 0), Vector2(14, 0), Vector2(14, 0)]))


func test_a_teleport_is_not_blended() -> void:
	_screen.snapshot(1, Frames.line(2, Vector2(900, 0), Vector2.ZERO, true))
	_screen.show_tick(0.5)
	check_eq(_screen.place(2), Vector2(5, 0))
	_screen.show_tick(1.0)
	check_eq(_screen.place(2), Vector2(900, 0))


func test_it_extrapolates_for_250_ms_then_holds_then_blends_back() -> void:
	_screen.show_tick(4.0)
	check_eq(_screen.place(2), Vector2(40, 0), "extrapolated")
	_screen.show_tick(9.0)
	check_eq(_screen.place(2), Vector2(50, 0), "held")
	_screen.snapshot(1, Frames.line(2, Vector2(10, 0), Vector2(0, 200)))
	for tick: int in range(2, 16):
		_screen.snapshot(tick)
	_screen.show_tick(9.0)
	check_eq(_screen.place(2), Vector2(50, 0), "no jump")
	_screen.show_tick(11.0)
	check_eq(_screen.place(2), Vector2(30, 60), "halfway back")
	_screen.show_tick(13.0)
	check_eq(_screen.place(2), Vector2(10, 120), "on the line")


func test_changes_wait_for_render_time_and_keep_their_order() -> void:
	_screen.snapshot(1, Frames.spawn(3, Vector2.ONE) + Frames.property(2, "hp", 4))
	_screen.snapshot(2, Frames.event(3, "hit") + Frames.remove(3))
	_screen.show_tick(0.9)
	check_eq(_screen.told, [])
	check_eq(_screen.entity(2).props, {})
	_screen.show_tick(1.0)
	check_eq(_screen.entity(2).props, {"hp": 4})
	_screen.show_tick(2.0)
	check_eq(_screen.told, ["added 3", "hit 3", "removed 3"])


func test_the_players_own_properties_do_not_wait() -> void:
	_screen.snapshot(1, Frames.property(Screen.ME, "gold", 1))
	_screen.snapshot(2, Frames.property(Screen.ME, "gold", 9007199254740993))
	_screen.show_tick(1.0)
	check_eq(_screen.entity(Screen.ME).props, {"gold": 9007199254740993})


func test_a_slot_used_again_brings_no_ghost() -> void:
	var heir := 2 + 65536
	_screen.snapshot(1, Frames.line(2, Vector2(10, 0), EAST))
	_screen.snapshot(2, Frames.remove(2) + Frames.spawn(heir, Vector2(-50, 0)))
	_screen.snapshot(3, Frames.line(heir, Vector2(-60, 0), Vector2.ZERO))
	_screen.show_tick(1.5)
	check_eq(_screen.place(2), Vector2(15, 0))
	_screen.show_tick(3.0)
	check_eq(_screen.place(heir), Vector2(-60, 0))
	check_eq(_screen.told, ["removed 2", "added %d" % heir])


func test_a_frozen_client_sees_the_present_with_no_replay() -> void:
	_screen.snapshot(1, Frames.spawn(3, Vector2.ZERO) + Frames.event(2, "wave"))
	_screen.snapshot(2, Frames.remove(3) + Frames.spawn(4, Vector2.ONE))
	for tick: int in range(3, 41):
		_screen.snapshot(tick)
	_screen.snapshot(600, Frames.line(2, Vector2(77, 0), Vector2.ZERO))
	_screen.show_tick(598.0)
	_screen.show_tick(600.0)
	check_eq(_screen.told, ["added 4"])
	check_eq(_screen.place(2), Vector2(77, 0))


func test_a_resume_keeps_entities_and_drops_those_who_went() -> void:
	_screen.snapshot(1, Frames.spawn(3, Vector2.ZERO) + Frames.property(2, "hat", "red"))
	_screen.show_tick(1.0)
	var kept := _screen.entity(2)
	_screen.welcome(100)
	_screen.snapshot(101, Frames.spawn(Screen.ME, Vector2.ZERO) + Frames.spawn(2, Vector2(7, 7)))
	_screen.show_tick(99.0)
	check_eq(_screen.place(2), Vector2(60, 0), "held through the gap")
	_screen.show_tick(101.0)
	check_eq(_screen.told, ["added 3", "removed 3"])
	check(_screen.entity(2) == kept, "the same object")
	check_eq([kept.position, kept.props], [Vector2(7, 7), {}])


func test_snapshots_that_are_never_drawn_do_not_pile_up() -> void:
	for tick: int in range(1, 1000):
		_screen.snapshot(tick)
	check_eq(_screen.view.timeline.waiting(), _screen.view.timeline.MAX_WAITING)
