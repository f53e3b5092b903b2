@tool
## Collects what an export could not carry over. Nodes that have the same problem share a line.

const _Nodes := preload("nodes.gd")

## Marks a line that only informs.
const HARMLESS := "needs no fix"
const _PLACES_NAMED := 3

var lines: PackedStringArray:
	get:
		return PackedStringArray(_places_by_problem.keys().map(_line))

var _root: Node
## Each inner dictionary is a set.
var _places_by_problem: Dictionary[String, Dictionary] = {}


func _init(root: Node) -> void:
	_root = root


## [param part] says where in the node the problem is, such as a cell.
func add(node: Node, problem: String, part := "") -> void:
	var places: Dictionary = _places_by_problem.get_or_add(problem, {})
	places[_Nodes.path_of(node, _root) + (" at " + part if part != "" else "")] = true


func _line(problem: String) -> String:
	var places := _places_by_problem[problem].keys()
	var named := ", ".join(PackedStringArray(places.slice(0, _PLACES_NAMED)))
	if places.size() > _PLACES_NAMED:
		named += " and %d more" % (places.size() - _PLACES_NAMED)
	return "%s: %s" % [named, problem]
