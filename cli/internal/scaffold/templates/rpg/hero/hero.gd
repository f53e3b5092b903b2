class_name Hero
extends CharacterBody2D
## A player. The server moves it by [method _tickhall_step], and their own game predicts that with the same code.

const ACCELERATION := 2200.0
const DASH_SPEED := 640.0
const DASH_TIME := 0.16
const DASH_COOLDOWN := 0.8
const SWING_COOLDOWN := 0.4
## What a bare hand does. The rules add the weapon's power.
const DAMAGE := 6
const WALLS := 1

# The rules raise these for some callings.
var speed := 200.0
var reach := 44.0

var _facing := Vector2.RIGHT
var _since_dash := DASH_COOLDOWN
var _until_swing := 0.0

@onready var _sync: TickhallSync = $TickhallSync


func _tickhall_step(input: TickhallInput, delta: float) -> void:
	var walk := input.get_vector("left", "right", "up", "down")
	if walk != Vector2.ZERO:
		_facing = walk.normalized()
	_since_dash = minf(_since_dash + delta, DASH_COOLDOWN)
	_until_swing = maxf(_until_swing - delta, 0.0)

	if input.is_action_just_pressed("dash") and _since_dash == DASH_COOLDOWN:
		_since_dash = 0.0
		_sync.play("dash")
	if _since_dash < DASH_TIME:
		velocity = _facing * DASH_SPEED
	else:
		velocity = velocity.move_toward(walk * speed, ACCELERATION * delta)
	move_and_slide()

	if input.is_action_pressed("swing") and _until_swing == 0.0:
		_until_swing = SWING_COOLDOWN
		_swing()


func _swing() -> void:
	var sweep := CircleShape2D.new()
	sweep.radius = reach
	var ahead := _facing * reach * 0.7
	_sync.play("swing", ahead)
	for hit in TickhallHitbox2D.intersect_shape(self, global_position, sweep, global_transform.translated(ahead), WALLS):
		hit.hurt(DAMAGE)
