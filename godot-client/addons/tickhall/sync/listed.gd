@tool
extends RefCounted
## One property that a TickhallSync lists: "hp" of its parent, or "Label:text" below it.

## The group of every node that has a TickhallSync.
const SYNCED_GROUP := &"_tickhall_synced"

var path: String
## Null if there is no such node.
var node: Node
var property: NodePath
## On the server: whether only the owner gets it.
var is_private := false


## Returns the variables of the scripts of a scene that can be listed.
static func choices(root: Node) -> PackedStringArray:
	var paths := PackedStringArray()
	for each: Node in [root] + root.find_children("*", "", true, false):
		var script: Script = each.get_script()
		if script == null or script.get_global_name().begins_with("Tickhall"):
			continue
		for variable in script.get_script_property_list():
			if variable.usage & PROPERTY_USAGE_SCRIPT_VARIABLE != 0 and variable.type not in [TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]:
				paths.append(str(variable.name) if each == root else "%s:%s" % [root.get_path_to(each), variable.name])
	return paths


func _init(root: Node, listed_path: String) -> void:
	path = listed_path
	var colon := path.find(":")
	node = root if colon <= 0 else root.get_node_or_null(path.left(colon))
	property = NodePath(path.substr(colon + 1)).get_as_property_path()


## Whether the node has the property. In the editor, a node has only those of its variables that are exported.
func exists() -> bool:
	return node != null and not property.is_empty() and (property.get_subname(0) in node or declared_type() >= 0)


## Returns -1 for a property that the node does not list.
func declared_type() -> int:
	var script: Script = node.get_script()
	var known := node.get_property_list()
	if script != null:
		known.append_array(script.get_script_property_list())
	for each in known:
		if each.name == property.get_subname(0):
			return each.type
	return -1


## Whether it can hold null, which travels as no value at all.
func is_untyped() -> bool:
	return exists() and declared_type() == TYPE_NIL


func read() -> Variant:
	return null if node == null else node.get_indexed(property)


func write(value: Variant) -> void:
	if node != null:
		node.set_indexed(property, value)
