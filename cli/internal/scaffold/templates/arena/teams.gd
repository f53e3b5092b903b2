@tool
class_name Teams
## The two teams. Tickhall numbers them from 1.

const NAMES: Array[String] = ["Ember", "Tide"]
const PAINTS: Array[StandardMaterial3D] = [preload("res://art/ember.tres"), preload("res://art/tide.tres")]


static func name_of(team: int) -> String:
	return NAMES[team - 1]


static func color_of(team: int) -> Color:
	return PAINTS[team - 1].albedo_color


static func opponent_of(team: int) -> int:
	return 3 - team


## Gives a team's colour to each mesh under [param root] whose Material Override is one of the paints.
static func paint(root: Node, team: int) -> void:
	for mesh: MeshInstance3D in root.find_children("*", "MeshInstance3D", true, false):
		if mesh.material_override is StandardMaterial3D and mesh.material_override in PAINTS:
			mesh.material_override = PAINTS[team - 1]
