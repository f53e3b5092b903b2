extends "res://tests/harness/test_case.gd"

const Playhead := preload("res://addons/tickhall/play/playhead.gd")
const Trajectory := preload("res://addons/tickhall/play/trajectory.gd")


func test_a_body_turns_evenly_through_any_angle_in_a_tick() -> void:
	for is_flat: bool in [true, false]:
		for degrees: float in [77.0, 170.0, 200.0, 365.0, -700.0]:
			var playhead := Playhead.new()
			playhead.flat = is_flat
			var trajectory := Trajectory.new(1, playhead)
			var axis := Vector3.BACK if is_flat else Vector3(1, 0.1, 0.2).normalized()
			var angle := deg_to_rad(degrees)
			# The server tells a spin only roughly, and only a fast one.
			trajectory.spin = axis * (angle * 20.0 + 10.0) if absf(angle) > 2.5 else Vector3.ZERO
			trajectory.turn(Basis(axis, angle).get_euler(), 0.0, 1.0)
			for share: float in [0.25, 0.5, 0.75]:
				playhead.tick = share
				var off := Quaternion.from_euler(trajectory.rotation()).angle_to(Quaternion(axis, angle * share))
				check_near(off, 0.0, 0.01, "%s degrees, flat %s" % [degrees, is_flat])
