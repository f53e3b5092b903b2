@tool
## Collects what an export could not carry over, each with its node path.

const _Nodes := preload("nodes.gd")

## Marks a line that only informs.
const HARMLESS := "needs no fix"

var lines := PackedStringArray()

var _root: Node


func _init(root: Node) -> void:
	_root = root


func add(node: Node, problem: String) -> void:
	var line := "%s: %s" % [_Nodes.path_of(node, _root), problem]
	if line not in lines:
		lines.append(line)
