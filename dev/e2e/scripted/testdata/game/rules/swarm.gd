extends TickhallRoom

const WALKER := preload("res://things/walker.tscn")
const SPAWNS_IN_FRAME := 10


func _request_populate(_player: TickhallPlayer, count: int, is_moving: bool) -> void:
	for walker in get_children():
		walker.queue_free()
	for index in count:
		var walker: Node2D = WALKER.instantiate()
		walker.position = Vector2(randf_range(-1500, 1500), randf_range(-1500, 1500))
		add_child(walker)
		walker.set_physics_process(is_moving)
		if index % SPAWNS_IN_FRAME == 0:
			await get_tree().physics_frame


func _request_players(_player: TickhallPlayer) -> int:
	return players.size()


func _request_process_id(_player: TickhallPlayer) -> int:
	return OS.get_process_id()
