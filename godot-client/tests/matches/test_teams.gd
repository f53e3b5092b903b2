extends "res://tests/harness/test_case.gd"

const Arena := preload("arena.gd")
const Rating := preload("res://addons/tickhall/room/testing/rating.gd")

var room: TickhallTestRoom
var arena: Arena


func before_each() -> void:
	room = TickhallTestRoom.new("res://tests/matches/arena.tscn")
	arena = room.level.get_node("Room")


func after_each() -> void:
	room.close()


func test_a_match_waits_for_its_players_and_rates_them_as_the_server_does() -> void:
	room.expect(1, ["Ada", "Bo"])
	room.expect(2, ["Cy", "Dee"])
	var players: Array[TickhallPlayer] = [room.join("Cy"), room.join("Dee"), room.join("Ada")]
	players.map(room.ready_up)
	await room.tick(2)
	players.append(room.join("Bo"))
	await room.tick(2)
	check_eq(arena.starts, 0, "the starts before Bo is ready")
	room.ready_up(players[3])
	await room.tick(2)
	check_eq([arena.starts, room.messages(players[0], "go"), players[0].team], [1, [2], 2])

	expect_error("give one score for each team")
	check_eq((await room.request(players[0], "win_and_stumble")).code, "script_error")
	check_eq([players[0].rating, TickhallRoom.this_room.find_replacements], [1500.0, true])
	room.leave(players[3])
	await room.request(players[0], "win")
	check_eq([roundi(players[0].rating * 100.0), roundi(room.join("Bo").rating * 100.0)], [161786, 138214])
	check(not TickhallRoom.this_room.find_replacements)


func test_three_sides_get_the_servers_ratings() -> void:
	var sides := [5.0, 9.0, 1.0].map(func(score: float) -> Rating._Side:
		var side := Rating._Side.new()
		side.score = score
		side.ratings["one"] = Rating.FIRST
		return side)
	Rating.rate(sides, 1)
	check_eq(sides.map(func(side: Rating._Side) -> int: return roundi(side.ratings["one"][0] * 100.0)), [154304, 167214, 128482])


func test_a_player_who_never_arrives_holds_nobody_up() -> void:
	room.close()
	room = TickhallTestRoom.new("res://tests/matches/duel.tscn")
	room.expect(1, ["Ada"])
	room.expect(2, ["Absent"])
	room.join("Ada")
	await room.tick(18)
	check(not TickhallRoom.this_room.has_match_started)
	await room.tick(3)
	check_eq([TickhallRoom.this_room.has_match_started, TickhallRoom.this_room.players_of_team(2).size()], [true, 0])
