class_name Fighter
extends CharacterBody3D
## A player. The server moves it by [method _tickhall_step], and the player's own game predicts that with the same code.

## A shot met a hitbox. On the server, rules/combat.gd decides what that does.
signal shot_landed(hit: TickhallHit3D, direction: Vector3)
## The fighter ran into the ball, which the server then pushes.
signal ball_touched(ball: Ball)

const SPEED := 7.0
const GROUND_ACCELERATION := 60.0
const AIR_ACCELERATION := 18.0
const JUMP_SPEED := 6.5
const SPRING_SPEED := 13.0
const RELOAD_TIME := 0.35
const RANGE := 80.0
const MAX_PITCH := 1.5
## Shots stop at the layer "walls", and pass through the fence.
const WALLS := 1

# The rules set these two, and the TickhallSync sends them to every player.
var team := 1:
	set(value):
		team = value
		Teams.paint(self, team)
var is_out := false:
	set(value):
		is_out = value
		($Head/Shape as CollisionShape3D).disabled = is_out
		($Chest/Shape as CollisionShape3D).disabled = is_out
		($Model as FighterModel).show_knocked_out(is_out)
var reload_left := 0.0

@onready var eye: Node3D = $Model/Eye
@onready var _feet: RayCast3D = $Feet
@onready var _sync: TickhallSync = $TickhallSync


# aim.gd turns the fighter at once, and the server is told where they look.
func _tickhall_setup(setup: TickhallStepSetup) -> void:
	setup.add_input("rotation:y")
	setup.add_input("Model/Eye:rotation:x", -MAX_PITCH, MAX_PITCH)


func _tickhall_step(input: TickhallInput, delta: float) -> void:
	reload_left = maxf(reload_left - delta, 0.0)
	if input.is_action_pressed("fire") and reload_left == 0.0:
		_fire(input)
	_move(input, delta)


func _fire(input: TickhallInput) -> void:
	reload_left = RELOAD_TIME
	var direction := -eye.global_basis.z
	var far := eye.global_position + direction * RANGE
	var hit := TickhallHitbox3D.intersect_ray(self, eye.global_position, far, WALLS)
	_sync.play("shot", far if hit == null else hit.position)
	if hit != null and hit.hitbox != null and not input.is_replay:
		shot_landed.emit(hit, direction)


func _move(input: TickhallInput, delta: float) -> void:
	var keys := input.get_vector("left", "right", "forward", "back")
	var walk := basis * Vector3(keys.x, 0.0, keys.y) * SPEED
	var acceleration := GROUND_ACCELERATION if is_on_floor() else AIR_ACCELERATION
	velocity = velocity.move_toward(Vector3(walk.x, velocity.y, walk.z), acceleration * delta)
	if not is_on_floor():
		velocity += get_gravity() * delta
	elif _feet.is_colliding(): # Its mask has only the layer "springs".
		velocity.y = SPRING_SPEED
	elif input.is_action_just_pressed("jump"):
		velocity.y = JUMP_SPEED
	move_and_slide()
	for index in get_slide_collision_count():
		var ball := get_slide_collision(index).get_collider() as Ball
		if ball != null and not input.is_replay:
			ball_touched.emit(ball)
