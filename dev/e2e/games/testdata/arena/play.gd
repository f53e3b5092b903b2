extends "res://tests/user.gd"
## Plays the arena with its buttons and its actions. It turns the fighter as aim.gd does, since a headless game has no mouse.

const GOAL_LINE := 17.0
const PATIENCE_MSEC := 5000

var _is_firing := false


func log_in_as_guest() -> String:
	await picture("arena-login")
	await press("Play as guest")
	await read("Rating 1500")
	return Tickhall.account.username


func log_in(username: String, password: String) -> void:
	await fill("Name", username)
	await fill("Password", password)
	await press("Log in")
	await until(func() -> bool: return Tickhall.account.is_logged_in)


## Presses a button that leads to a match, and says that the player is ready. It returns their team.
func enter(button: String) -> int:
	await press(button)
	await read("Get ready")
	# The fighter faces the pitch, and not the own goal.
	await until(func() -> bool: return Tickhall.me != null and (-_me().basis.z).dot(_me().position) < 0.0 and Tickhall.matchmaking.needs_ready)
	await read(Tickhall.account.username)
	await get_tree().process_frame
	await picture("arena-lobby-" + button.to_snake_case())
	await press("Ready")
	await until(func() -> bool: return Tickhall.matchmaking.has_match_started)
	return Tickhall.matchmaking.team


func await_round(number: int) -> void:
	await until(func() -> bool: return _state().round_number == number and _state().phase == MatchState.Phase.PLAYING)


## Waits until the server has shown two shots of a player that ended on this fighter, and returns the health that is left.
func health_after_hits_of(player_name: String) -> int:
	var ends: Array[Vector3] = []
	(_fighter(player_name).get_node("TickhallSync") as TickhallSync).played.connect(func(event_name: String, value: Variant) -> void:
		if event_name == "shot":
			var end: Vector3 = value
			if end.distance_to(_me().position + Vector3.UP) < 1.0:
				ends.append(end))
	await until(func() -> bool: return ends.size() >= 2)
	return Tickhall.me.props.health


func open_fire_on(player_name: String) -> void:
	_is_firing = true
	_shoot_until.call(_fighter(player_name), func() -> bool: return not _is_firing)


func cease_fire() -> void:
	_is_firing = false


func knock_out(player_name: String) -> void:
	var target := _fighter(player_name)
	await _shoot_until(target, func() -> bool: return target.is_out)
	await read("knocked out " + player_name)


## Runs to and fro until knocked out, and returns how far from the own goal the fighter then starts again.
func dodge() -> float:
	var home := _me().position
	await until(func() -> bool:
		_walk(home + Vector3.RIGHT * sin(Time.get_ticks_msec() / 300.0) * 2.0 - _me().position)
		return _me().is_out)
	_walk(Vector3.ZERO)
	await read("Knocked out")
	await until(func() -> bool: return not _me().is_out and Tickhall.me.props.health == 100)
	return _me().position.distance_to(_goal_of(_me().team))


## Keeps behind the ball and shoots it toward the other team's goal, until the round is over.
func score() -> void:
	var goal := _goal_of(Teams.opponent_of(_me().team))
	var has_picture := false
	var lay_at := Vector3.INF
	var lay_since := 0
	while _state().phase == MatchState.Phase.PLAYING:
		for ball: Ball in _arena().get_node("KickOff").get_children():
			var onward := (goal - ball.global_position).slide(Vector3.UP).normalized()
			var toward := (ball.global_position - _me().position).slide(Vector3.UP)
			_look_at(ball.global_position)
			if ball.global_position.distance_to(lay_at) > 1.5:
				lay_at = ball.global_position
				lay_since = Time.get_ticks_msec()
			# There is no standing behind a ball at a wall, and no shooting through cover. So circle in, and knock it loose.
			var is_stuck := Time.get_ticks_msec() - lay_since > PATIENCE_MSEC
			_walk(toward.rotated(Vector3.UP, 0.8) if is_stuck else toward - onward * 5.0)
			_hold("fire", float(toward.length() < 4.0 if is_stuck else toward.normalized().dot(onward) > 0.99))
			if not has_picture and _me().reload_left > 0.25 and toward.length() < 7.0:
				has_picture = true
				await picture("arena-round-%d" % _state().round_number)
		await get_tree().process_frame
	_walk(Vector3.ZERO)
	_hold("fire", 0.0)
	await read("%s wins the round" % Teams.name_of(_me().team))
	await picture("arena-goal")


## Opens the menu, and returns how far the fighter moves in half a second of walking there.
func walk_in_the_menu() -> float:
	await tap("menu")
	await read("MENU")
	var start := _me().position
	_hold("forward", 1.0)
	await get_tree().create_timer(0.5).timeout
	_hold("forward", 0.0)
	await picture("arena-menu")
	var walked := _me().position.distance_to(start)
	await press("Resume")
	return walked


## Waits for the new ratings, and returns what the scoreboard says.
func result() -> Dictionary:
	await until(func() -> bool: return _state().lines[Tickhall.account.id].rating_change != 0)
	await read("RATING")
	await picture("arena-result")
	var board := _arena().get_node("Hud/Scoreboard")
	return {"verdict": (board.get_node("%Result") as Label).text, "score": (board.get_node("%Title") as Label).text, "lines": _state().lines.values()}


func choose_in_the_menu(button: String) -> void:
	await tap("menu")
	await press(button)


func keep_progress(username: String, password: String) -> void:
	await choose_in_the_menu("Keep my progress")
	await fill("Your new name", username)
	await fill("Your new password", password)
	await picture("arena-keep")
	await press("Save")
	await read("You can now log in as " + username)
	await press("Resume")


func find_among_the_best(player_name: String) -> void:
	await until(func() -> bool: return get_tree().current_scene is Home)
	# Scores reach the board a moment after they are stored.
	while true:
		var top := await Tickhall.leaderboard("ratings").top()
		var rows: Array = top.value
		if rows.size() == 4:
			break
		await get_tree().create_timer(0.5).timeout
	await press("Best players")
	await until(func() -> bool:
		return get_tree().current_scene.get_node("Ui/Front/Ratings").find_children("*", "Label", true, false).any(
			func(label: Label) -> bool: return label.text == player_name))
	await picture("arena-home")
	await tap("ui_cancel")


func _shoot_until(target: Fighter, is_done: Callable) -> void:
	var has_picture := false
	while not is_done.call():
		var toward := target.position - _me().position
		_look_at(target.position + Vector3.UP)
		_walk(toward if toward.length() > 7.0 else Vector3.ZERO)
		_hold("fire", float(toward.length() < 9.0))
		if not has_picture and _me().reload_left > 0.25:
			has_picture = true
			await picture("arena-shot")
		await get_tree().process_frame
	_walk(Vector3.ZERO)
	_hold("fire", 0.0)


func _look_at(point: Vector3) -> void:
	var way := point - _me().eye.global_position
	_me().rotation.y = atan2(-way.x, -way.z)
	_me().eye.rotation.x = atan2(way.y, Vector2(way.x, way.z).length())


func _walk(way: Vector3) -> void:
	var stick := (way.slide(Vector3.UP) * _me().basis).limit_length(1.0)
	_hold("right", stick.x)
	_hold("left", -stick.x)
	_hold("back", stick.z)
	_hold("forward", -stick.z)


func _hold(action: String, strength: float) -> void:
	if strength > 0.0:
		Input.action_press(action, strength)
	else:
		Input.action_release(action)


func _goal_of(team: int) -> Vector3:
	return Vector3(0.0, 0.0, GOAL_LINE if team == 1 else -GOAL_LINE)


func _arena() -> Node:
	return get_tree().current_scene


func _state() -> MatchState:
	return _arena().get_node("State")


func _me() -> Fighter:
	return _arena().get_node("Fighter")


func _fighter(player_name: String) -> Fighter:
	for entity: TickhallEntity in Tickhall.entities.values():
		if entity.name == player_name:
			return (_arena().get_node("TickhallWorld") as TickhallWorld).node_of(entity)
	return null
