extends Marker2D
## Keeps one monster alive here.

@export var monster_scene: PackedScene
## The seconds from its death to the next one.
@export var delay := 8.0


func _ready() -> void:
	if TickhallRoom.is_server():
		_hatch()


func _hatch() -> void:
	var monster: Monster = monster_scene.instantiate()
	add_child(monster)
	monster.sync.died.connect(func(_killer: Node) -> void: create_tween().tween_callback(_hatch).set_delay(delay))
