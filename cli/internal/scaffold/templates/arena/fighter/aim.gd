extends Node
## Turns the fighter with the mouse or a gamepad's stick.

## Radians for each pixel that the mouse moves, and for each second that the stick is held.
const MOUSE_SPEED := 0.0025
const STICK_SPEED := 3.0

## The TickhallWorld sets this. Only the player's game can turn a fighter, so it does that after each respawn.
var entity: TickhallEntity:
	set(value):
		entity = value
		if entity != null and entity.is_me:
			entity.teleported.connect(_face_the_other_goal)
			_face_the_other_goal.call_deferred()

@onready var _fighter: Fighter = get_parent()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_turn((event as InputEventMouseMotion).screen_relative * MOUSE_SPEED)


func _process(delta: float) -> void:
	_turn(Input.get_vector("look_left", "look_right", "look_up", "look_down") * STICK_SPEED * delta)


func _face_the_other_goal() -> void:
	_fighter.rotation.y = PI if entity != null and entity.props.get("team") == 2 else 0.0
	_fighter.eye.rotation.x = 0.0


func _turn(by: Vector2) -> void:
	_fighter.rotation.y = wrapf(_fighter.rotation.y - by.x, -PI, PI)
	_fighter.eye.rotation.x = clampf(_fighter.eye.rotation.x - by.y, -Fighter.MAX_PITCH, Fighter.MAX_PITCH)
