extends Node2D
## Draws a hero or a monster: its bounce, name, health, swings and wounds.

const _INK := Color("231c30")

## TickhallWorld sets these three.
var is_remote := false
var velocity := Vector2.ZERO
var entity: TickhallEntity:
	set(value):
		entity = value
		entity.event.connect(_on_event)

var _stride := 0.0
var _swing := 0.0
var _swing_angle := 0.0

@onready var _sprite: Sprite2D = $Sprite


func _process(delta: float) -> void:
	visible = entity != null
	if entity == null:
		return
	# Another hero's facing comes through the TickhallLook.
	if absf(velocity.x) > 1.0 and (entity.is_me or entity.kind != "player"):
		_sprite.flip_h = velocity.x < 0.0
	_stride += delta * (13.0 if velocity else 3.0)
	_sprite.scale = Vector2.ONE + Vector2(-0.03, 0.05) * sin(_stride)
	_sprite.position.y = -absf(sin(_stride)) * 3.0 if velocity else 0.0
	modulate.a = move_toward(modulate.a, 0.25 if entity.props.get("health") == 0 else 1.0, delta * 3.0)
	_swing = maxf(_swing - delta * 4.0, 0.0)
	queue_redraw()


func _draw() -> void:
	if entity == null:
		return
	draw_set_transform(Vector2(0, 5), 0.0, Vector2(1.0, 0.38))
	draw_circle(Vector2.ZERO, 17.0, Color(0, 0, 0, 0.25))
	draw_set_transform(Vector2.ZERO)
	if _swing > 0.0:
		draw_arc(Vector2(0, -8), 46.0, _swing_angle - 1.2, _swing_angle + 1.3 - _swing * 1.5, 20, Color(1, 1, 0.9, _swing), 7.0, true)
	var top := _sprite.get_rect().position.y - 6.0
	var health: float = entity.props.get("health", 1)
	var most: float = entity.props.get("max_health", 1)
	if health < most:
		draw_rect(Rect2(-18, top - 1.0, 36, 6), _INK)
		draw_rect(Rect2(-17, top, 34.0 * health / most, 4), Color("f0506e"))
	var font := ThemeDB.fallback_font
	draw_string_outline(font, Vector2(-100, top - 4.0), entity.name, HORIZONTAL_ALIGNMENT_CENTER, 200, 13, 5, _INK)
	draw_string(font, Vector2(-100, top - 4.0), entity.name, HORIZONTAL_ALIGNMENT_CENTER, 200, 13)


## Plays an ability: the player's own at once, and anyone else's on the event "cast".
func act(ability_name: String, aim: Vector2) -> void:
	_sprite.flip_h = aim.x < global_position.x
	if ability_name != "fireball":
		_swing = 1.0
		_swing_angle = global_position.angle_to_point(aim)


func _on_event(event_name: String, value: Variant) -> void:
	if event_name == "cast":
		var aim: Vector2 = value["aim"]
		act(str(value["ability"]), aim)
	elif event_name == "hurt":
		var amount: int = value["amount"]
		_show_wound(amount)


func _show_wound(amount: int) -> void:
	var color := Color("ff8a7a") if amount > 0 else Color("8af0a0")
	var number := Label.new()
	number.text = "%+d" % -amount
	number.position = Vector2(10, -60)
	number.modulate = color
	number.z_index = 2
	add_child(number)
	var tween := create_tween().set_parallel()
	tween.tween_property(_sprite, "modulate", Color.WHITE, 0.3).from(color * 1.6)
	tween.tween_property(number, "position:y", -90.0, 0.7)
	tween.chain().tween_callback(number.queue_free)
