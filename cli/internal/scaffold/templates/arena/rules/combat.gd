extends TickhallRoom
## What a shot does: it knocks the ball away, or it hurts a fighter of the other team.

const HEAD_DAMAGE := 50
const BODY_DAMAGE := 25
## The speed that a shot gives the ball, along the ground and upward.
const BALL_SPEED := 5.0
const BALL_LIFT := 1.5

@export var state: MatchState


func _on_join(player: TickhallPlayer) -> void:
	(player.body as Fighter).shot_landed.connect(_on_shot_landed.bind(player))
	(player.body as Fighter).ball_touched.connect(_on_ball_touched.bind(player))


func _on_shot_landed(hit: TickhallHit3D, direction: Vector3, shooter: TickhallPlayer) -> void:
	if state.phase != MatchState.Phase.PLAYING:
		return
	var ball := hit.target as Ball
	var fighter := hit.target as Fighter
	if ball != null:
		_on_ball_touched(ball, shooter)
		var along := direction.slide(Vector3.UP).normalized()
		ball.apply_central_impulse((along * BALL_SPEED + Vector3.UP * BALL_LIFT) * ball.mass)
	elif fighter != null and fighter.team != shooter.team:
		hit.hurt(HEAD_DAMAGE if hit.hitbox.name == "Head" else BODY_DAMAGE)


func _on_ball_touched(ball: Ball, player: TickhallPlayer) -> void:
	ball.last_player[player.team] = player.account


func _on_death(victim: Node, killer: Node) -> void:
	(victim as Fighter).is_out = true
	var shooter := TickhallPlayer.of(killer)
	if shooter != null:
		state.lines[shooter.account].knockouts += 1
		broadcast("news", "%s knocked out %s" % [shooter.name, TickhallPlayer.of(victim).name])
