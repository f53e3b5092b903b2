extends Node2D
## One player, named after their peer id. They steer by RPC, and the host moves them.

const FIELD := Rect2(50, 90, 860, 400)
const RADIUS := 18.0

const _SPEED := 260.0

@export var title := ""
@export var coins := 0

var _heading := Vector2.ZERO
var _held := Vector2.ZERO
var _glow := 0.0


func _process(delta: float) -> void:
	_glow = move_toward(_glow, 0.0, delta)
	queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	if name.to_int() != multiplayer.get_unique_id():
		return
	var held := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if held != _held:
		_held = held
		steer.rpc_id(1, held)
	if event.is_action_pressed("ui_accept"):
		cheer.rpc()


func _draw() -> void:
	var color := Color.from_hsv(fmod(name.to_int() * 0.38, 1.0), 0.55, 0.95)
	draw_circle(Vector2.ZERO, RADIUS * (3.0 - 2.0 * _glow), Color(color, _glow * 0.5))
	draw_circle(Vector2.ZERO, RADIUS, color, true, -1.0, true)
	var label := "%s: %d" % [title, coins]
	draw_string(ThemeDB.fallback_font, Vector2(-120, -28), label, HORIZONTAL_ALIGNMENT_CENTER, 240)


func advance(delta: float) -> void:
	position = (position + _heading * _SPEED * delta).clamp(FIELD.position, FIELD.end)


@rpc("any_peer", "call_local", "reliable")
func steer(heading: Vector2) -> void:
	if _is_called_by_its_player() and heading.is_finite():
		_heading = heading.limit_length()


@rpc("any_peer", "call_local", "unreliable")
func cheer() -> void:
	if _is_called_by_its_player():
		_glow = 1.0


func _is_called_by_its_player() -> bool:
	return multiplayer.get_remote_sender_id() == name.to_int()
