extends MultiMeshInstance3D
## Fills a stand with fans. crowd.gdshader makes them jump.

const ROWS := 5
const SEATS := 18
## From one row to the next, and from one seat to the next.
const ROW := Vector3(1.4, 0.9, 0.0)
const SEAT := Vector3(0.0, 0.0, 0.85)


func _ready() -> void:
	var color := Teams.color_of((owner as Half).team)
	multimesh.instance_count = ROWS * SEATS
	for row in ROWS:
		for seat in SEATS:
			var index := row * SEATS + seat
			var place := ROW * row + SEAT * (seat + randf_range(-0.2, 0.2))
			multimesh.set_instance_transform(index, Transform3D(Basis.from_scale(Vector3.ONE * randf_range(0.8, 1.1)), place))
			multimesh.set_instance_color(index, color.darkened(randf() * 0.6) if randf() < 0.75 else Color.LAVENDER)
