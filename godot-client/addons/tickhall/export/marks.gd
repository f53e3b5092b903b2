@tool
## Writes the marked nodes. It knows no class of the add-on's, so a new one needs no change here.

const _Fixed := preload("fixed.gd")
const _Nodes := preload("nodes.gd")
const _Shapes := preload("shapes_2d.gd")
const _Values := preload("values.gd")
const _Volumes := preload("volumes.gd")
const _Warnings := preload("warnings.gd")

## How many degrees a curve may turn along one straight piece of a path.
const _PATH_DEGREES := 2.0

var _root: Node
var _dimensions: int
var _shapes: _Shapes
var _values: _Values
var _warnings: _Warnings


func _init(root: Node, dimensions: int, shapes: _Shapes, warnings: _Warnings) -> void:
	_root = root
	_dimensions = dimensions
	_shapes = shapes
	_values = _Values.new(root, warnings)
	_warnings = warnings


## Returns the marked ones of [param nodes], and those that their values point at, by id.
func encode(nodes: Array[Node]) -> Array:
	var waiting := _values.referenced
	waiting.assign(nodes.filter(_is_listed))
	waiting.reverse()
	var owners: Dictionary[String, Node] = {}
	var entries := {}
	while not waiting.is_empty():
		var node: Node = waiting.pop_back()
		var id := _Nodes.id_of(node, _root)
		if id not in owners:
			owners[id] = node
			entries[id] = _entry(node, id)
		elif owners[id] != node:
			_warnings.add(node, "it is left out, since %s has the same id, %s; change the metadata %s"
					% [_Nodes.path_of(owners[id], _root), id, _Nodes.ID_META])
	entries.sort()
	return entries.values()


# A plain TickhallLevel is in the file already, as its settings.
func _is_listed(node: Node) -> bool:
	if _Nodes.is_a(node, "TickhallLevel") and _Nodes.classes_of(node).size() == 1:
		return not _Nodes.public_names(node.get_meta_list()).is_empty()
	return _Nodes.is_marked(node)


func _entry(node: Node, id: String) -> Dictionary:
	var entry := {"id": id}
	if id != _Nodes.path_of(node, _root):
		entry.path = _Nodes.path_of(node, _root)
	entry.classes = Array(_Nodes.classes_of(node))
	entry.merge(_place_2d(node) if _dimensions == 2 else _place_3d(node))
	entry.groups = Array(_Nodes.public_names(node.get_groups()))
	entry.meta = _values.metadata(node)
	entry.values = _values.exported(node)
	for key: String in entry.keys():
		if not entry[key]:
			entry.erase(key)
	return entry


func _place_2d(node: Node) -> Dictionary:
	var place := _Nodes.transform_2d(node as CanvasItem) if node is CanvasItem else Transform2D.IDENTITY
	var entry := {"position": _Fixed.points_2d([place.origin]), "rotation": _angles(Vector3(0.0, 0.0, place.get_rotation()))}
	if node is CollisionObject2D:
		entry.shapes = _shapes.of(node as CollisionObject2D)
	if node is Path2D and (node as Path2D).curve != null:
		entry.points = _Fixed.points_2d(place * (node as Path2D).curve.tessellate(6, _PATH_DEGREES))
	return entry


func _place_3d(node: Node) -> Dictionary:
	var place := _Nodes.transform_3d(node as Node3D) if node is Node3D else Transform3D.IDENTITY
	var entry := {"position": _Fixed.points_3d([place.origin]), "rotation": _angles(place.basis.orthonormalized().get_euler())}
	if node is CollisionObject3D:
		entry.volumes = _Volumes.of(node as CollisionObject3D, _warnings)
	if node is Path3D and (node as Path3D).curve != null:
		entry.points = _Fixed.points_3d(place * (node as Path3D).curve.tessellate(6, _PATH_DEGREES))
	return entry


static func _angles(radians: Vector3) -> Array[float]:
	if radians.is_zero_approx():
		return []
	return [roundi(radians.x * 1e5) / 1e5, roundi(radians.y * 1e5) / 1e5, roundi(radians.z * 1e5) / 1e5]
