extends "res://tests/harness/test_case.gd"

const Contest := preload("contest.gd")

var room: TickhallTestRoom
var contest: Contest
var ada: TickhallPlayer
var bo: TickhallPlayer


func before_each() -> void:
	room = TickhallTestRoom.new("res://tests/room/contest.tscn")
	contest = room.level.get_node("Room")
	ada = room.join("Ada")
	bo = room.join("Bo")


func after_each() -> void:
	room.close()


func test_scores_are_ranked_and_an_error_drops_one() -> void:
	check_eq([(await room.request(bo, "score", 50)).value, (await room.request(ada, "score", 50)).value], [1, 2])
	check_eq((await room.request(bo, "score", 70)).value, 1)
	contest.stumbles = true
	expect_error("on a null value")
	check_eq((await room.request(ada, "score", 1)).code, "script_error")
	var laps := room.leaderboard("laps")
	check_eq([_text(await laps.top()), _text(await laps.top(5, 1)), _text(await laps.players(["ada"]))], ["1.Bo=50 2.Ada=50", "2.Ada=50", "2.Ada=50"])
	check_eq([(await laps.top(101)).code, (await laps.around_me()).code], ["bad_request", "bad_request"])
	var period: Dictionary = (await laps.period()).value
	check_eq([period.number, period.size, period.ends_at], [2, 2, Time.get_unix_time_from_datetime_string("2030-01-09T18:00:00")])


func test_a_stat_feeds_a_board() -> void:
	for amount: int in [30, -20, 5]:
		ada.add_stat("gold", amount)
		await room.tick()
	check_eq(_text(await room.leaderboard("earned").top()), "1.Ada=35")


func test_a_period_ends_and_an_error_undoes_its_prizes() -> void:
	await room.request(ada, "score", 9)
	await room.request(bo, "score", 3)
	check_eq([str(await room.end_period("laps")), str(await room.end_period("laps")), (await room.end_period("earned")).code], ["ok", "ok", "bad_request"])
	check_eq([contest.ends, _text(await room.leaderboard("laps", 2).top())], [[["laps", 1, "Bo", 2]], "1.Bo=3 2.Ada=9"])
	await room.request(ada, "score", 9)
	contest.stumbles = true
	expect_error("on a null value")
	check_eq([(await room.end_period("laps")).code, ada.stat("medals")], ["script_error", 1])


func test_a_board_warns_of_a_start_that_is_no_date() -> void:
	var board: TickhallBoard = room.level.get_node("Laps")
	var warned := {"": 0, "2032-02-29": 0, "2030-01-31 23:59": 0, "2030-02-29": 1, "2030-01-00": 1, "31.1.2030": 1, "2030-01-31 24:00": 1}
	for starts: String in warned:
		board.starts = starts
		check_eq(board._get_configuration_warnings().size(), warned[starts], starts)


func _text(result: TickhallResult) -> String:
	var parts := PackedStringArray()
	for row: Dictionary in result.value:
		parts.append("%d.%s=%d" % [row.rank, row.name, row.score])
	return " ".join(parts)
