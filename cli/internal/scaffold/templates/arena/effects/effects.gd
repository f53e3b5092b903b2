class_name Effects
## Sparks and beams. Each game draws its own in the scene of [code]near[/code], and the server draws none.

const BURST := preload("res://effects/burst.tscn")
const TRACER := preload("res://effects/tracer.tscn")


static func burst(near: Node, at: Vector3, color: Color, size: float) -> void:
	if TickhallRoom.is_server():
		return
	var sparks: CPUParticles3D = BURST.instantiate()
	sparks.position = at
	sparks.scale *= size
	sparks.lifetime *= sqrt(size)
	sparks.color = color
	sparks.finished.connect(sparks.queue_free)
	near.get_tree().current_scene.add_child(sparks)
	sparks.emitting = true


static func tracer(near: Node, from: Vector3, to: Vector3, color: Color) -> void:
	if TickhallRoom.is_server():
		return
	var beam: MeshInstance3D = TRACER.instantiate()
	beam.position = (from + to) / 2.0
	beam.quaternion = Quaternion(Vector3.UP, from.direction_to(to))
	beam.scale.y = from.distance_to(to)
	near.get_tree().current_scene.add_child(beam)
	var fade := beam.create_tween()
	fade.tween_property(beam.material_override, "albedo_color", Color(color, 0.0), 0.25).from(color.lightened(0.5))
	fade.tween_callback(beam.queue_free)
