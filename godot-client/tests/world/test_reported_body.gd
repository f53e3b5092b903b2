extends "res://tests/harness/test_case.gd"

const Mover := preload("res://addons/tickhall/movement/mover.gd")
const ReportedBody := preload("res://addons/tickhall/world/reported_body.gd")


class Listener extends "res://tests/world/stage.gd":
	var speeds: Array[int] = []

	func report(_position: Variant, velocity: Variant, _rotation: Variant = null) -> void:
		var flat: Vector2 = velocity
		speeds.append(roundi(flat.x))


func test_a_node_that_moves_once_in_each_slow_frame_is_reported_at_a_steady_speed() -> void:
	var client := Listener.new()
	var pawn := Area2D.new()
	var mover := Mover.new()
	add_child(client)
	add_child(pawn)
	client._connection.seat.mover = mover
	var reported := ReportedBody.new(client, pawn, "", null)
	reported.report(1.0 / 60.0)
	for stride: float in [8.0, 8.0, 8.0, 8.0, 0.0]:
		await frames()
		pawn.position.x += stride
		for _step: int in 4:
			reported.report(1.0 / 60.0)
	check_eq(client.speeds.slice(2, 6), [120, 120, 120, 0])
	client._connection.seat.mover = null
	mover.free()
