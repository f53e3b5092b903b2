extends TickhallRoom
## Runs a match of three rounds. A goal wins a round. If time runs out, the team with the ball in its half loses it.

const ROUNDS := 3
const SECONDS: Dictionary[MatchState.Phase, float] = {
	MatchState.Phase.COUNTDOWN: 3.0,
	MatchState.Phase.PLAYING: 90.0,
	MatchState.Phase.ROUND_OVER: 3.0,
	MatchState.Phase.FINISHED: 120.0,
}
const BALL := preload("res://ball/ball.tscn")

@export var state: MatchState
@export var kick_off: Marker3D
## The goal of each team, which the other team attacks.
@export var goals: Array[Area3D] = []

var _ball: Ball


func _ready() -> void:
	for index in goals.size():
		goals[index].body_entered.connect(_on_goal.bind(Teams.opponent_of(index + 1)).unbind(1))


# Whoever left their last match early still has their old rating on the board.
func _on_join(player: TickhallPlayer) -> void:
	if this_room.is_rated:
		player.submit_score("ratings", roundi(player.rating))


func _on_match_start() -> void:
	_start_round()


func _physics_process(_delta: float) -> void:
	if not this_room.has_match_started:
		return
	if this_room.is_rated and not _is_decided():
		await _check_for_forfeit()
	if this_room.now() < state.ends_at:
		return
	match state.phase:
		MatchState.Phase.COUNTDOWN:
			_play()
		MatchState.Phase.PLAYING:
			_end_round(_team_ahead())
		MatchState.Phase.ROUND_OVER when not _is_decided():
			_start_round()
		MatchState.Phase.ROUND_OVER:
			await _finish(state.scores)
		MatchState.Phase.FINISHED:
			this_room.close("The match is over.")


func _is_decided() -> bool:
	if state.phase == MatchState.Phase.ROUND_OVER:
		return state.round_number == ROUNDS or state.scores.max() * 2 > ROUNDS
	return state.phase == MatchState.Phase.FINISHED


func _enter(phase: MatchState.Phase) -> void:
	state.phase = phase
	state.ends_at = this_room.now() + SECONDS[phase]


func _start_round() -> void:
	_enter(MatchState.Phase.COUNTDOWN)
	state.round_number += 1
	_ball = BALL.instantiate()
	kick_off.add_child(_ball)
	for player in players:
		player.revive()


func _play() -> void:
	_enter(MatchState.Phase.PLAYING)
	_ball.freeze = false
	for player in players:
		player.set_frozen(false)


func _on_goal(team: int) -> void:
	if state.phase != MatchState.Phase.PLAYING:
		return
	if _ball.last_player.has(team):
		var scorer := state.lines[_ball.last_player[team]]
		scorer.goals += 1
		broadcast("news", "%s scored" % scorer.name)
	_end_round(team)


func _team_ahead() -> int:
	var lead := _ball.global_position.distance_to(goals[0].global_position) - _ball.global_position.distance_to(goals[1].global_position)
	return 0 if absf(lead) < 1.0 else 1 if lead > 0.0 else 2


func _end_round(winner: int) -> void:
	_enter(MatchState.Phase.ROUND_OVER)
	state.winner = winner
	if winner != 0:
		state.scores[winner - 1] += 1
	_ball.burst()


func _check_for_forfeit() -> void:
	var is_present: Array[int] = [mini(this_room.players_of_team(1).size(), 1), mini(this_room.players_of_team(2).size(), 1)]
	if 0 in is_present:
		await _finish(is_present)


func _finish(result: Array[int]) -> void:
	_enter(MatchState.Phase.FINISHED)
	state.winner = 0 if result[0] == result[1] else 1 if result[0] > result[1] else 2
	this_room.is_locked = true
	if not this_room.is_rated:
		return
	this_room.update_ratings(result)
	for player in players:
		player.submit_score("ratings", roundi(player.rating))
	# The main menu reads ratings from the database, so show the new ones once it has them.
	await this_room.store_saves()
	for player in players:
		var line := state.lines[player.account]
		line.rating_change = roundi(player.rating) - line.rating
		line.rating = roundi(player.rating)
