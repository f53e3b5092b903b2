extends "res://tests/harness/driven.gd"
## A winner who leaves right after the deciding goal.


func run(_args: PackedStringArray) -> void:
	var room := TickhallTestRoom.new("res://arena.tscn")
	room.expect(1, ["ada"])
	room.expect(2, ["bo"])
	var ada := room.join("ada")
	var bo := room.join("bo")
	room.ready_up(ada)
	room.ready_up(bo)
	var state: MatchState = room.level.get_node("State")
	await _reach(room, state, MatchState.Phase.PLAYING)
	var listed: Array = (await room.leaderboard("ratings").top()).value
	for _goal in 2:
		await _reach(room, state, MatchState.Phase.PLAYING)
		(room.level.get_node("TideGoal") as Area3D).body_entered.emit(null)
	room.leave(ada)
	await _reach(room, state, MatchState.Phase.FINISHED)
	emit("played", {
		"seen": {"listed at the start": listed.size(), "winner": state.winner, "loser's rating fell": bo.rating < 1500.0},
		"wanted": {"listed at the start": 2, "winner": 1, "loser's rating fell": true},
	})
	room.close()


func _reach(room: TickhallTestRoom, state: MatchState, phase: MatchState.Phase) -> void:
	while state.phase != phase:
		await room.tick()
