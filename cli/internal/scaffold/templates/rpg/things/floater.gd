class_name Floater
extends Label
## A number that rises from whoever was hurt or healed, and fades.


## A negative [param amount] heals.
static func show_blow(over: Node2D, amount: int, color: Color) -> void:
	var floater := Floater.new()
	floater.text = str(amount) if amount > 0 else "+%d" % -amount
	floater.modulate = color if amount > 0 else Color.PALE_GREEN
	floater.position = over.global_position + Vector2(randf_range(-24.0, 8.0), -64.0)
	over.get_tree().current_scene.add_child(floater)
	over.create_tween().tween_property(over, "modulate", Color.WHITE, 0.2).from(floater.modulate * 2.0)


func _ready() -> void:
	theme_type_variation = &"Floater"
	z_index = 2
	var rising := create_tween()
	rising.tween_property(self, "position:y", position.y - 30.0, 0.5).set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
	rising.tween_property(self, "modulate:a", 0.0, 0.25)
	rising.tween_callback(queue_free)
