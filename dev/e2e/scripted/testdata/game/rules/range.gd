extends TickhallRoom

const CRATE := preload("res://crate.tscn")

var skipped_at := 0.0

var _is_tossing := false
var _ticked_at := INF


func _physics_process(_delta: float) -> void:
	if this_room.now() - _ticked_at > 0.075:
		skipped_at = this_room.now()
	_ticked_at = this_room.now()
	for crate: RigidBody3D in get_tree().get_nodes_in_group("crates") if _is_tossing else []:
		if crate.position.y < 0.9 and crate.linear_velocity.y < 1.0:
			crate.linear_velocity = Vector3(randf_range(-1, 1), randf_range(3, 5), randf_range(-1, 1))
			crate.angular_velocity = Vector3(randf_range(-9, 9), randf_range(-9, 9), randf_range(-9, 9))


## Returns how old a shot's view is, and whether the room has just skipped ticks.
func timing_of(input: TickhallInput) -> Dictionary:
	return {
		"skipped": this_room.now() < skipped_at + 2.0,
		"age": this_room._runtime.features["steps.gd"].now / 60.0 - input._seen_usec / 1e6,
	}


func _request_stand(player: TickhallPlayer, place: Vector3) -> void:
	player.teleport(place)


func _request_shots(player: TickhallPlayer) -> Array:
	return player.body.shots


func _request_crate(_player: TickhallPlayer, order: Array) -> void:
	var crate: RigidBody3D = CRATE.instantiate()
	crate.position = order[0]
	crate.mass = order[1]
	get_parent().add_child(crate)


func _request_toss(player: TickhallPlayer, count: int) -> void:
	_is_tossing = true
	for index in count:
		_request_crate(player, [Vector3(index % 10 * 4 - 20, 2, 10 + index * 0.4), 10.0])
