extends TickhallRoom

const CHEST := preload("res://things/chest.tscn")

var _chest: Node2D


func _on_join(player: TickhallPlayer) -> void:
	player.body.diary = "of " + player.name
	player.body.wounds = 1


func _request_spawn(player: TickhallPlayer) -> void:
	_chest = CHEST.instantiate()
	_chest.code = 1234
	_chest.get_node("Sync").owner_player = player
	add_child(_chest)
	_chest.global_position = Vector2(40, 50)


func _request_fill(_player: TickhallPlayer, item: String) -> void:
	_chest.contents.append(self if item == "an object" else item)
	_chest.label = item
	_chest.get_node("Lid").flip_h = true
	_chest.get_node("Sync").play("creak", item)


func _request_throw(_player: TickhallPlayer, to: Vector2) -> void:
	_chest.global_position = to


func _request_give(player: TickhallPlayer) -> void:
	_chest.get_node("Sync").owner_player = player


func _request_free(_player: TickhallPlayer) -> void:
	_chest.queue_free()


func _request_bite(player: TickhallPlayer) -> Array:
	var bite := TickhallAbility.new()
	bite.name = "bite"
	bite.form = "targeted"
	bite.max_range = 5000.0
	var sync: TickhallSync = _chest.get_node("Sync")
	return [sync.cast(bite, player.body), sync.cast(bite, player.body)]


func _request_open(_player: TickhallPlayer) -> void:
	this_room.set_wall_solid($"../Gate", false)
	this_room.start_path($"../Lift")


func _request_scenery(player: TickhallPlayer) -> Dictionary:
	var watched: Array = $"../Watch".get_overlapping_bodies().filter(func(body: Node) -> bool: return body.is_in_group("slime"))
	return {
		"is_solid": $"../Gate".collision_layer != 0, "lift": $"../Lift".global_position.x,
		"slimes": watched.size(), "has_landed": player.body.global_position.y > 150.0,
	}
