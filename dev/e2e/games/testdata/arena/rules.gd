extends "res://tests/harness/driven.gd"
## A goal with no shot, which an opponent touches last, and a winner who leaves right after the deciding goal.

const Stepper := preload("res://addons/tickhall/steps/stepper.gd")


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
	for pushers: Array in [[ada, bo], []]:
		await _reach(room, state, MatchState.Phase.PLAYING)
		for pusher: TickhallPlayer in pushers:
			_run_into_the_ball(room, pusher.body as Fighter)
		(room.level.get_node("TideGoal") as Area3D).body_entered.emit(null)
	room.leave(ada)
	await _reach(room, state, MatchState.Phase.FINISHED)
	emit("played", {
		"seen": {"listed at the start": listed.size(), "winner": state.winner, "loser's rating fell": bo.rating < 1500.0,
				"goals": [state.lines[ada.account].goals, state.lines[bo.account].goals]},
		"wanted": {"listed at the start": 2, "winner": 1, "loser's rating fell": true, "goals": [1, 0]},
	})
	room.close()


func _run_into_the_ball(room: TickhallTestRoom, fighter: Fighter) -> void:
	var ball := room.level.get_node("KickOff").get_child(0) as Ball
	var home := fighter.global_position
	fighter.global_position = ball.global_position + Vector3(1.4, -0.9, 0.0)
	fighter.velocity = Vector3.LEFT * 60.0
	fighter._tickhall_step((Stepper.of(fighter) as Stepper).input, 1.0 / 60.0)
	fighter.global_position = home


func _reach(room: TickhallTestRoom, state: MatchState, phase: MatchState.Phase) -> void:
	while state.phase != phase:
		await room.tick()
